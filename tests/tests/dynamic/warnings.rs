//! The builder's warnings name both ends, and each can be allowed at either or on the event.

use std::convert::identity;

use helios::CommitPoint;
use helios::dynamic::{Builder, Command, Event, Phase, System};
use helios::prelude::*;

use crate::support::{HZ, Heal, Hit, Mode, collide, heal, logging, read};

const COMMIT: CommitPoint = CommitPoint::PassEvents;

fn score(_: EventReader<Hit>) {}

fn warnings(builder: Builder) -> Vec<String> {
    builder.build().unwrap().warnings().map(String::from).collect()
}

#[track_caller]
fn assert_warns(builder: Builder, start: &str) {
    let warnings = warnings(builder);
    assert!(matches!(&warnings[..], [only] if only.starts_with(start)), "{warnings:#?}");
}

type Change<T> = fn(T) -> T;

/// `build` takes what to do to the event and to the two ends.
#[track_caller]
fn assert_warns_unless_allowed(
    (on_event, on_system): (Change<Event<Hit>>, Change<System>),
    start: &str,
    build: fn(Change<Event<Hit>>, [Change<System>; 2]) -> Builder,
) {
    assert_warns(build(identity, [identity, identity]), start);
    assert_eq!(warnings(build(on_event, [identity, identity])), [""; 0]);
    assert_eq!(warnings(build(identity, [on_system, identity])), [""; 0]);
    assert_eq!(warnings(build(identity, [identity, on_system])), [""; 0]);
}

const LOSS: (Change<Event<Hit>>, Change<System>) =
    (Event::allow_lost_events, System::allow_lost_events);

#[test]
fn a_writer_that_misses_one_reader() {
    let start = "the `Hit` events of `collide` in pass 1 of `main` reach some readers, but can never \
                 reach `late` in pass 3 of `main`.";
    assert_warns_unless_allowed(LOSS, start, |event, [writer, reader]| {
        let phase = Phase::new("main").system(writer(System::new(collide))).commit(COMMIT);
        let phase = phase.system(read("early")).commit(COMMIT);
        let phase = phase.system(reader(read("late").allow_empty_readers()));
        logging().event(event(Event::pass(4))).phase(phase)
    });
}

#[test]
fn an_event_that_a_pause_destroys() {
    let start = "a pause would destroy the `Hit` events of `collide` in pass 1 of `main` that wait for \
                 `score` in pass 1 of `main`:";
    assert_warns_unless_allowed(LOSS, start, |event, [writer, reader]| {
        let phase = Phase::new("main").when(Mode::Running).fixed(HZ, 2);
        let phase = phase.system(reader(System::new(score))).system(writer(System::new(collide)));
        logging().event(event(Event::stream(4))).phase(phase)
    });
}

#[test]
fn a_held_reader_that_starves_another() {
    let start = "`Hit` can be pushed while a filter or a pace skips the held reader `held` in pass 2 of \
                 `main`, so its backlog would fill the channel and starve `other` in pass 1 of `main`.";
    assert_warns_unless_allowed(LOSS, start, |event, [held, other]| {
        let phase = Phase::new("main").system(collide).system(other(read("other")));
        let phase = phase.pass(Mode::Running).system(held(read("held").hold::<Hit>()));
        logging().event(event(Event::frame(4))).phase(phase)
    });
}

#[test]
fn an_event_that_reaches_two_listings() {
    let start = "one `Hit` event can reach both `score` in pass 1 of `main` and `score` in pass 2 of `main`.";
    let allow = (Event::allow_repeated_events as _, System::allow_repeated_events as _);
    assert_warns_unless_allowed(allow, start, |event, [first, second]| {
        let phase = Phase::new("main").system(first(System::new(score)));
        let phase = phase.pass(Mode::Running).system(second(System::new(score)));
        logging().event(event(Event::frame(4).external())).phase(phase)
    });
}

#[test]
fn a_listener_that_never_hears() {
    fn flash(_: &Hit) {}
    let event = || Event::<Hit>::immediate(4).listener(flash);
    let with = |event| logging().event(event).phase(Phase::new("main"));
    assert_warns(with(event()), "nothing pushes `Hit`, so `flash` will never hear it.");
    assert_eq!(warnings(with(event().allow_lost_events())), [""; 0]);
    assert_eq!(warnings(with(event()).shutdown(collide)), [""; 0]);
}

#[test]
fn a_command_that_no_frame_flushes() {
    let command = || Command::<Heal>::new(4, heal).external();
    let with = |command| {
        logging().command(command).phase(Phase::new("main").when(Mode::Running).fixed(HZ, 2))
    };
    assert_warns(with(command()), "a `Heal` that the host submits could wait for ever");
    assert_eq!(warnings(with(command().allow_lost_events())), [""; 0]);
    let otherwise = Phase::new("post").when(!Mode::Running).fixed(HZ, 2);
    assert_eq!(warnings(with(command()).phase(otherwise)), [""; 0]);
}

#[test]
fn each_event_of_a_system_is_checked_by_itself() {
    struct Miss;
    fn both(_: EventReader<Hit>, _: EventReader<Miss>) {}
    let builder = logging()
        .event(Event::<Hit>::frame(4).external())
        .event(Event::<Miss>::stream(4).external());
    let warnings = warnings(builder.phase(Phase::new("main").system(both).system(both)));
    let events: Vec<_> = warnings.iter().filter_map(|warning| warning.split('`').nth(1)).collect();
    assert_eq!(events, ["Hit", "Miss"]);
}
