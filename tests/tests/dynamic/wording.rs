//! An error of the builder explains what the compile error for the same loop does, and gives its
//! fix in the builder's terms.

use std::path::Path;

use helios::CommitPoint;
use helios::dynamic::{Builder, Command, ErrorKind, Event, Phase, System};
use helios::prelude::*;

use crate::support::{Heal, Hit, Mode, assert_refused, collide, heal, logging};

struct Score;

fn score(_: EventReader<Hit>) {}
fn animate() {}
fn double(_: &mut Score, _: &Score) {}

/// `case` names a loop under `ui-tests`, which `builder` repeats.
#[track_caller]
fn assert_reads_as(case: &str, kind: ErrorKind, builder: Builder) {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ui-tests/tests/ui");
    let snapshot = std::fs::read_to_string(cases.join(case).with_extension("stderr")).unwrap();
    let lines = snapshot.lines().map(str::trim_start).take_while(|line| !line.starts_with("-->"));
    let report = lines.collect::<Vec<_>>().join("\n");
    let message = report.split_once(": ").unwrap().1.trim_start_matches("evaluation panicked: ");
    let error = builder.build().unwrap_err();
    let explanation = |text: &str| text.split_once("\nhelp:").unwrap().0.to_owned();
    assert_eq!((error.kind(), explanation(&error.to_string())), (kind, explanation(message)));
}

fn main_phase() -> Phase {
    Phase::new("main")
}

fn with_pass_event(phase: Phase) -> Builder {
    logging().event(Event::<Hit>::pass(8)).phase(phase)
}

const COMMIT: CommitPoint = CommitPoint::PassEvents;

#[test]
fn readers_that_see_nothing() {
    let written = || main_phase().system(collide);
    let filtered = main_phase().pass(Mode::Running).system(collide).commit(COMMIT);
    let cases = [
        ("flow/nothing_writes_it", main_phase()),
        ("flow/no_commit", written().pass(())),
        ("flow/second_commit", written().commit(COMMIT).system(animate).commit(COMMIT)),
        ("flow/filters_exclude", filtered.pass(Mode::Paused)),
    ];
    for (case, phase) in cases {
        assert_reads_as(case, ErrorKind::EmptyReader, with_pass_event(phase.system(score)));
    }
    let builder = logging().event(Event::<Hit>::phase(8)).phase(Phase::new("pre").system(collide));
    let builder = builder.phase(main_phase()).phase(Phase::new("post").system(score));
    assert_reads_as("flow/phase_event_skips_a_phase", ErrorKind::EmptyReader, builder);
}

#[test]
fn a_writer_that_reaches_nobody() {
    let phase = main_phase().system(collide).commit(COMMIT).system(score).pass(()).system(collide);
    assert_reads_as("flow/writer_reaches_no_reader", ErrorKind::LostEvents, with_pass_event(phase));
}

#[test]
fn a_capacity_without_a_limit() {
    let builder = logging().event(Event::<Hit>::frame(usize::MAX));
    assert_reads_as("declaration/unlimited_capacity", ErrorKind::Declaration, builder);
    let builder = logging().command(Command::new(usize::MAX, heal));
    assert_refused(builder.build(), ErrorKind::Declaration, "no memory can hold");
}

#[test]
fn parameters_that_clash() {
    let builder = logging().resource(Score).phase(main_phase().system(double));
    assert_reads_as("parameters/mut_beside_shared", ErrorKind::Parameter, builder);
}

#[test]
fn constraints_that_cannot_hold() {
    let animate = || System::new(animate).after("collide");
    let cycle = main_phase().system(System::new(collide).after("score")).system(animate());
    let cycle = cycle.system(System::new(score).after("animate"));
    assert_reads_as("declaration/ordering_cycle", ErrorKind::Ordering, with_pass_event(cycle));
    let across = with_pass_event(main_phase().system(animate()).pass(()).system(collide));
    assert_reads_as("declaration/constraint_across_passes", ErrorKind::Ordering, across);
}

#[test]
fn fixes_name_the_builders_methods() {
    struct Sim;
    let reading = |event: Event<Hit>| logging().event(event).phase(main_phase().system(score));
    let lent = logging().lend::<Score>().phase(main_phase().system(|_: &mut Score| {}));
    let held = logging().event(Event::<Hit>::pass(1)).phase(main_phase().hold::<Hit>());
    let unpushed = Command::new(1, |_: Heal, _: EventWriter<Hit>| {});
    let cases = [
        (reading(Event::frame(1)), "declare it as `Event::frame(..).external()`"),
        (reading(Event::stream(1)), "declare it as `Event::stream(..).external()`"),
        (reading(Event::frame(1)), "call `allow_empty_readers` on the reader"),
        (reading(Event::frame(1)).command(unpushed), "call `external` on the command"),
        (reading(Event::immediate(1)), "`Event::immediate(..).listener(score)`"),
        (reading(Event::frame(usize::MAX)), "call `grow_when_full` on it"),
        (
            with_pass_event(main_phase().system(collide).system(score)),
            "put `.commit(CommitPoint::PassEvents)` after the writer",
        ),
        (lent, "declare it with `lend_mut`"),
        (held, "`Event::stream(..)` or `Event::frame(..)`"),
        (logging().startup(|_: helios::Transition<Mode>| {}), "the builder's `enter` or `exit`"),
        (logging().startup(|_: &helios::Pace<Sim>| {}), "Sim>()`, on a fixed phase"),
    ];
    for (builder, fix) in cases {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(fix) && !message.contains("#["), "{message}");
    }
}
