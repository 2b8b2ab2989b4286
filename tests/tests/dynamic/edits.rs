//! Where each edit puts things, and that a refused one changes nothing.

use helios::CommitPoint;
use helios::dynamic::{Command, Error, ErrorKind, Event, Loop, Phase, System};
use helios::prelude::*;

use crate::support::*;

fn two_passes() -> Loop {
    let phase = Phase::new("main").system(say("a").label("x")).system(say("b"));
    logging().phase(phase.pass(()).system(say("c").label("x")).system(say("d"))).build().unwrap()
}

#[test]
fn phases_go_before_or_after_another() {
    let mut game = two_passes();
    game.add_phase_before("main", Phase::new("input").system(say("1"))).unwrap();
    game.add_phase_after("main", Phase::new("render").system(say("3"))).unwrap();
    game.add_phase_after("input", Phase::new("think").system(say("2"))).unwrap();
    assert_eq!(game.frame(), "1 2 a b c d 3");
}

#[test]
fn systems_go_around_all_that_share_a_label() {
    let mut game = two_passes();
    game.add_system_before("x", say("1")).unwrap();
    game.add_system_after("x", say("2")).unwrap();
    assert_eq!(game.frame(), "1 a b c 2 d");
}

/// Written as a, b, c, and run as b, c, a.
fn reordered() -> Loop {
    let phase = Phase::new("main").system(say("a").label("x")).system(say("b").label("x"));
    logging().phase(phase.system(say("c").before("a"))).build().unwrap()
}

#[test]
fn systems_go_beside_where_another_runs_not_where_it_is_written() {
    for (label, before, after) in [
        ("a", "b c 1 a", "b c a 1"),
        ("b", "1 b c a", "b 1 c a"),
        ("c", "b 1 c a", "b c 1 a"),
        ("x", "1 b c a", "b c a 1"),
    ] {
        let (mut early, mut late) = (reordered(), reordered());
        early.add_system_before(label, say("1")).unwrap();
        late.add_system_after(label, say("1")).unwrap();
        assert_eq!([early.frame(), late.frame()], [before, after], "beside {label}");
    }
}

#[test]
fn removal_leaves_the_others_in_their_order() {
    let mut game = reordered();
    game.remove_system("c").unwrap();
    assert_eq!(game.frame(), "b a");
}

#[test]
fn a_constraint_cannot_take_a_new_system_to_the_other_side() {
    let mut game = reordered();
    let error = game.add_system_after("c", say("1").before("c"));
    assert_refused(error, ErrorKind::Ordering, "`1` would not run after `c`");
    let error = game.add_system_before("b", say("1").after("c"));
    assert_refused(error, ErrorKind::Ordering, "`1` would not run before `b`");
    game.add_system_before("b", say("1").after("c").before("b")).unwrap();
    assert_eq!(game.frame(), "c 1 b a");
}

#[test]
fn a_system_goes_to_the_end_of_a_pass_unless_it_is_constrained() {
    let mut game = two_passes();
    game.add_system("main", 1, say("1")).unwrap();
    game.add_system("main", 2, say("2").before("d")).unwrap();
    assert_eq!(game.frame(), "a b 1 c 2 d");
}

#[test]
fn removal_takes_all_that_share_a_label() {
    let mut game = two_passes();
    game.remove_system("x").unwrap();
    assert_eq!(game.frame(), "b d");
}

#[test]
fn a_parallel_pass_can_gain_its_first_command_writer() {
    let phase = Phase::new("main").parallel_pass(());
    let mut game = logging().command(Command::new(2, heal)).phase(phase).build().unwrap();
    assert_eq!(game.frame(), "");
    for amount in [1, 2] {
        let push = move |mut heals: CommandWriter<Heal>| heals.push(Heal(amount));
        game.add_system("main", 1, System::parallel(push)).unwrap();
    }
    assert_eq!(game.frame(), "heal1 heal2");
}

#[test]
fn a_writer_in_a_new_fixed_phase_gets_room_for_all_its_steps() {
    let builder = logging().event(Event::<Hit>::frame(1).external());
    let mut game = builder.phase(Phase::new("post").system(read("r"))).build().unwrap();
    game.send(Hit(9)).unwrap();
    game.add_phase_before("post", Phase::new("main").fixed(HZ, 3).system(collide)).unwrap();
    assert_eq!(game.stats()[0].capacity, 3);
    assert_eq!(game.frame_of(STEP * 3), "r9");
    game.remove_system("collide").unwrap();
    assert_eq!([game.frame(), game.frame()], ["r0 r0 r0", ""]);
}

/// A loop in which an event, a command, a request and half a step are waiting.
fn in_mid_flight() -> Loop {
    let pre = Phase::new("pre").system(collide).system(say("a")).system(say("b").after("a"));
    let mut game = logging()
        .event(Event::<Hit>::frame(4).hold())
        .event(Event::<u8>::pass(1))
        .command(Command::new(1, heal).external())
        .phase(pre)
        .phase(Phase::new("main").fixed(HZ, 2).system(read("r")))
        .exit(Mode::Running, say("exit"))
        .build()
        .unwrap();
    game.frame_of(STEP / 2);
    game.submit(Heal(5)).unwrap();
    game.set_state(Mode::Paused).unwrap();
    game
}

#[test]
fn a_refused_edit_changes_nothing() {
    use ErrorKind::*;
    type Edit = fn(&mut Loop) -> Result<(), Error>;
    let edits: [(Edit, ErrorKind, &str); 13] = [
        (
            |game| game.add_phase_before("mian", Phase::new("x")),
            UnknownLabel,
            "did you mean `main`?",
        ),
        (|game| game.add_phase_after("pre", Phase::new("main")), Declaration, "declared twice"),
        (|game| game.add_phase_before("pre", Phase::new("post")), Ordering, "out of order"),
        (|game| game.add_phase_after("pre", Phase::new("x").fixed(0, 1)), Declaration, "hz"),
        (|game| game.add_system("pre", 0, say("x")), UnknownLabel, "`pre` has no pass 0"),
        (|game| game.add_system("pre", 2, say("x")), UnknownLabel, "it has 1"),
        (|game| game.add_system_before("z", say("x")), UnknownLabel, "unknown label `z`"),
        (|game| game.add_system_after("a", |_: &u64| {}), Undeclared, "`u64`"),
        (|game| game.add_system_after("a", |_: &mut Time| {}), Parameter, "`&mut Time`"),
        (|game| game.add_system_after("a", say("x").before("a").after("b")), Ordering, "cycle"),
        (|game| game.remove_system("a"), UnknownLabel, "unknown label `a`"),
        (|game| game.remove_system("collide"), EmptyReader, "nothing in this loop writes `Hit`"),
        (|game| game.add_phase_after("main", phase_that_loses_bytes()), LostEvents, "no reader"),
    ];
    let mut game = in_mid_flight();
    let before = (game.plan(), game.stats().to_vec());
    for (edit, kind, words) in edits {
        assert_refused(edit(&mut game), kind, words);
        assert_eq!((game.plan(), game.stats().to_vec()), before);
    }
    assert_eq!(game.frame_of(STEP / 2), "exit heal5 a b r0 r1");
}

fn phase_that_loses_bytes() -> Phase {
    let write = |_: EventWriter<u8>| {};
    let phase = Phase::new("x").system(write).commit(CommitPoint::PassEvents);
    phase.system(|_: EventReader<u8>| {}).system(write)
}

#[test]
fn an_accepted_edit_keeps_all_that_waits() {
    let mut game = in_mid_flight();
    game.add_phase_before("pre", Phase::new("first").fixed(HZ, 1).system(say("never"))).unwrap();
    game.remove_system("b").unwrap();
    assert_eq!(game.frame_of(STEP / 2), "exit heal5 a r0 r1");
}
