//! The mistakes that `build` refuses, other than those of `wording`.

use helios::dynamic::{Command, ErrorKind, Event, Loop, Phase, System};
use helios::prelude::*;

use crate::support::*;

#[test]
fn undeclared_types() {
    let refused = |phase: Phase, words| {
        assert_refused(Loop::builder().phase(phase).build(), ErrorKind::Undeclared, words);
    };
    let main = || Phase::new("main");
    refused(main().system(say("a")), "`Log` is not a resource of this loop, but `a` uses it");
    refused(main().system(collide), "`Hit` is not an event of this loop, but `collide`");
    refused(main().system(|_: CommandWriter<Heal>| {}), "`Heal` is not a command");
    refused(main().system(|_: NextState<Mode>| {}), "`Mode` is not a state");
    refused(main().pass(Mode::Title), "`Mode` is not a state");
    refused(main().when(Mode::Title), "`Mode` is not a state");
    refused(main().pass_if(is_running), "but `is_running` uses it");
    let hook = Loop::builder().enter(Mode::Title, || {});
    assert_refused(hook.build(), ErrorKind::Undeclared, "`Mode` is not a state");
}

#[test]
fn declarations_that_cannot_work() {
    let event = |event: Event<Hit>| logging().event(event);
    let cases = [
        (logging().resource(Log::default()), "`Log` is declared twice"),
        (logging().lend::<Mode>(), "`Mode` is declared twice"),
        (event(Event::pass(1)).command(Command::new(1, |_: Hit| {})), "`Hit` is declared twice"),
        (event(Event::pass(0)), "`Hit` has a capacity of 0"),
        (logging().command(Command::new(0, heal)), "`Heal` has a capacity of 0"),
        (event(Event::pass(1).hold()), "only a `frame` event can be held"),
        (event(Event::immediate(1).external()), "must be a `frame` event"),
        (event(Event::frame(1).listener(|_: &Hit| {})), "only an `immediate` event has listeners"),
        (logging().phase(Phase::new("a")).phase(Phase::new("a")), "phase `a` is declared twice"),
        (logging().phase(Phase::new("a").fixed(0, 1)), "`hz = 0`"),
        (logging().phase(Phase::new("a").fixed(1, 0)), "`max_steps` is 0"),
        (logging().startup(say("a").run_if(is_running)), "`a` is not in a pass"),
        (logging().manager(say("a").after("b")), "`a` is not in a pass"),
        (logging().manager(System::parallel(collide)), "`collide` is not in a pass"),
    ];
    for (builder, words) in cases {
        assert_refused(builder.build(), ErrorKind::Declaration, words);
    }
}

#[test]
fn the_first_mistake_is_the_one_reported() {
    let builder = logging().state(Mode::Title).resource(Log::default());
    assert_refused(builder.build(), ErrorKind::Declaration, "`Mode` is declared twice");
}

#[test]
fn orders_that_cannot_hold() {
    let phases = logging().phase(Phase::new("post")).phase(Phase::new("pre"));
    assert_refused(phases.build(), ErrorKind::Ordering, "move `pre` before `post`");
    let phase = Phase::new("main").system(say("a")).pass(()).system(say("b").before("a"));
    assert_refused(logging().phase(phase).build(), ErrorKind::Ordering, "in an earlier pass");
    let phase = Phase::new("main").system(say("a").after("a"));
    assert_refused(logging().phase(phase).build(), ErrorKind::Ordering, "cycle: `a` before `a`");
}

#[test]
fn an_unknown_label_gets_a_suggestion() {
    let phase = Phase::new("main").system(say("steer").after("spinn")).system(say("spin"));
    assert_refused(logging().phase(phase).build(), ErrorKind::UnknownLabel, "did you mean `spin`?");
}

#[test]
fn systems_in_the_wrong_place() {
    let hits = || logging().event(Event::<Hit>::frame(1).external());
    let cases = [
        (hits().manager(read("r")), "only the systems and conditions in passes read events"),
        (hits().startup(|_: &mut Mode| {}), "`Mode` is a state"),
        (hits().phase(Phase::new("a").system(System::parallel(collide))), "`System::new(collide)`"),
        (hits().phase(Phase::new("a").parallel_pass(()).system(collide)), "`System::parallel("),
    ];
    for (builder, words) in cases {
        assert_refused(builder.build(), ErrorKind::Parameter, words);
    }
}
