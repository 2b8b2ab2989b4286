//! `Local`s, bundles and combined conditions in the builder, and through edits.

use helios::conditions::{every, in_state, on_event};
use helios::dynamic::{Command, Condition, Edit, ErrorKind, Event, Phase, System};
use helios::prelude::*;
use helios::{Local, Param};

use crate::support::*;

#[derive(Param)]
struct Counter<'w>(Local<'w, u32>, &'w mut Log);

impl Counter<'_> {
    fn count(mut self, name: &str) {
        *self.0 += 1;
        self.1.0.push(format!("{name}{}", *self.0));
    }
}

fn count(name: &'static str) -> System {
    System::new(move |counter: Counter| counter.count(name)).label(name)
}

fn count_and_agree(counter: Counter) -> bool {
    counter.count("?");
    true
}

#[test]
fn a_local_survives_an_edit_wherever_it_is() {
    let main = Phase::new("main").system(count("a").run_if(count_and_agree)).system(count("b"));
    let main = main.pass(()).system(say("beat").run_if(every(STEP * 3)));
    let mut game = logging().manager(count("m")).phase(main).build().unwrap();
    assert_eq!(game.frame(), "m1 m2 ?1 a1 b1 m3");
    let edit = Edit::new().add_system_before("a", count("new").run_if(count_and_agree));
    game.edit(edit.remove_system("a").add_phase_before("main", Phase::new("pre"))).unwrap();
    assert_eq!(game.frame(), "m4 ?2 new1 b2 m5");
    assert!(game.add_system("main", 1, read("undeclared")).is_err());
    assert_eq!(game.frame(), "m6 ?3 new2 b3 beat m7");
}

#[test]
fn a_system_that_is_removed_and_added_again_starts_afresh() {
    fn tally(counter: Counter) {
        counter.count("t");
    }
    let mut game = logging().phase(Phase::new("main").system(tally)).build().unwrap();
    assert_eq!([game.frame(), game.frame()], ["t1", "t2"]);
    game.edit(Edit::new().remove_system("tally").add_system("main", 1, tally)).unwrap();
    assert_eq!(game.frame(), "t1");
}

#[test]
fn an_added_system_is_reset_with_its_pass_or_its_phase() {
    let pre = Phase::new("pre").reset(Mode::Paused).pass(());
    let main = Phase::new("main").pass(()).pass_reset(Mode::Title).pass(());
    let mut game = logging().phase(pre).phase(main).build().unwrap();
    let edit = Edit::new().add_system("pre", 1, count("a")).add_system("main", 1, count("b"));
    game.edit(edit.add_system("main", 2, count("c").reset(Mode::Running))).unwrap();
    let frames =
        [Mode::Running, Mode::Paused, Mode::Title, Mode::Running].map(|it| game.frame_in(it));
    assert_eq!(frames, ["a1 b1 c1", "a1 b2 c2", "a2 b1 c3", "a3 b2 c1"]);
}

#[test]
fn a_handler_and_a_listener_can_be_reset() {
    let handler = Command::new(1, |_: Heal, counter: Counter| counter.count("h"));
    let event = Event::<Hit>::immediate(1).listener(|_: &Hit, counter: Counter| counter.count("k"));
    let event = event.listener(|_: &Hit, counter: Counter| counter.count("l"));
    let main =
        Phase::new("main").system(collide).system(|mut to: CommandWriter<Heal>| to.push(Heal(0)));
    let builder = logging().command(handler.reset(Mode::Paused)).phase(main);
    let mut game = builder.event(event.listener_reset(Mode::Title)).build().unwrap();
    let frames = [Mode::Running, Mode::Paused, Mode::Title].map(|mode| game.frame_in(mode));
    assert_eq!(frames, ["h1 k1 l1", "h1 k2 l2", "h2 k3 l1"]);
}

#[test]
fn conditions_combine_and_short_circuit() {
    let condition = Condition::new(on_event::<Hit>).or(in_state(Mode::Paused));
    let main = Phase::new("main").system(say("a").run_if((!condition).and(count_and_agree)));
    let mut game = logging().event(Event::<Hit>::frame(1).external()).phase(main).build().unwrap();
    game.send(Hit(0)).unwrap();
    assert_eq!([game.frame(), game.frame(), game.frame_in(Mode::Paused)], ["", "?1 a", ""]);
}

#[test]
fn mistakes_are_refused_when_the_loop_is_built() {
    let with = |system: System| logging().phase(Phase::new("main").system(system)).build();
    let combined = Condition::new(is_running).and(|| ShouldRun::Yes);
    assert_refused(with(say("a").run_if(combined)), ErrorKind::Parameter, "must return `bool`");
    let aliased = System::new(|_: &Log, _: (Counter,)| {});
    assert_refused(with(aliased), ErrorKind::Parameter, "`&mut Log` beside another borrow");
}
