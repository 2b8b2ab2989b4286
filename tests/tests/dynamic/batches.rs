//! Several changes as one `Edit`.

use helios::dynamic::{Edit, ErrorKind, Event, Loop, Phase, System};
use helios::{CommitPoint, Pace};

use crate::support::*;

fn game() -> Loop {
    let main = Phase::new("main").system(say("a")).commit(CommitPoint::PassEvents).system(say("b"));
    logging().event(Event::<Hit>::pass(4)).phase(main).build().unwrap()
}

#[test]
fn a_writer_and_its_reader_come_and_go_together_in_either_order() {
    let mut game = game();
    assert_refused(game.add_system_after("b", read("r")), ErrorKind::EmptyReader, "an `Edit`");
    game.edit(Edit::new().add_system_after("b", read("r")).add_system("main", 1, collide)).unwrap();
    assert_eq!(game.frame(), "a b r0");
    assert_refused(game.remove_system("collide"), ErrorKind::EmptyReader, "an `Edit`");
    game.edit(Edit::new().remove_system("collide").remove_system("r")).unwrap();
    assert_eq!(game.frame(), "a b");
}

#[test]
fn a_change_can_build_on_an_earlier_one() {
    let mut game = game();
    let edit = Edit::new()
        .add_phase_before("main", Phase::new("pre").system(say("1")))
        .add_phase_after("pre", Phase::new("between").pass(()))
        .add_system("between", 1, say("3"))
        .add_system_before("3", say("2"))
        .add_system_after("1", say("gone"))
        .remove_system("gone");
    game.edit(edit).unwrap();
    assert_eq!(game.frame(), "1 2 3 a b");
}

#[test]
fn a_constraint_can_name_a_label_that_a_later_change_adds() {
    let mut game = game();
    let edit = Edit::new().add_system_after("a", say("late").after("early"));
    game.edit(edit.add_system("main", 1, say("early"))).unwrap();
    assert_eq!(game.frame(), "a early late b");
}

#[test]
fn a_system_that_others_are_ordered_by_can_be_replaced() {
    let main = Phase::new("main").system(say("b").after("a")).system(say("a"));
    let mut game = logging().phase(main).build().unwrap();
    assert_refused(game.remove_system("a"), ErrorKind::UnknownLabel, "`a`");
    let edit = Edit::new().remove_system("a").add_system_before("b", say("new").label("a"));
    game.edit(edit).unwrap();
    assert_eq!(game.frame(), "new b");
}

#[test]
fn a_place_that_a_later_constraint_undoes_is_refused() {
    let edit = Edit::new().add_system_before("a", say("x").after("y"));
    let result = game().edit(edit.add_system_after("a", say("y").after("a")));
    assert_refused(result, ErrorKind::Ordering, "`x` would not run before `a`");
}

#[test]
fn if_one_change_or_the_whole_is_refused_none_is_made() {
    struct Sim;
    let start = || {
        let paced = Phase::new("post").fixed(HZ, 1).pace::<Sim>().system(say("p"));
        Edit::new().remove_system("a").add_phase_after("main", paced)
    };
    let mut game = game();
    assert_refused(game.edit(start().remove_system("a")), ErrorKind::UnknownLabel, "`a`");
    let unwritten = start().add_system_after("b", read("r"));
    assert_refused(game.edit(unwritten), ErrorKind::EmptyReader, "`r` can never see");
    assert!(game.resource::<Pace<Sim>>().is_none());
    game.edit(Edit::new()).unwrap();
    assert_eq!(game.frame(), "a b");
    game.edit(start()).unwrap();
    assert_eq!(game.frame(), "b p");
}

#[test]
fn what_waits_for_a_reader_outlasts_the_replacement_of_its_writer() {
    let main = Phase::new("main").system(read("r")).system(System::new(collide).label("old"));
    let mut game = logging().event(Event::<Hit>::stream(1)).phase(main).build().unwrap();
    assert_eq!(game.frame(), "");
    game.edit(Edit::new().remove_system("old").add_system_before("r", collide)).unwrap();
    assert_eq!(game.frame(), "r0 r1");
}
