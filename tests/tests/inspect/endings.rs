//! How a recording ends: at its end, cut short, in a panic, or diverging.

use std::io::Cursor;
use std::sync::atomic::{AtomicU32, Ordering};

use helios::inspect::answer::{Ending, Summary};
use helios::inspect::{Error, ErrorKind, Frame, Inspector, NextFrame, Operator};
use helios::prelude::*;
use helios::replay::{Recorder, Replay};
use helios_tests::panics::panic_of;
use serde::{Deserialize, Serialize};

use crate::answers::assert_says;
use crate::mine::{Mine, inspect, inspect_shift, record, shift};

#[test]
fn a_summary_counts_the_frames_and_inputs() {
    assert_says(
        inspect(record(50, shift)).summary(),
        &[
            "A recording of `Mine`: 50 frames, 0.5 s",
            "Inputs: 7 Key, 2 Mode, 2 Slope, 1 edit",
            "Items: Time, Hecs::World, Miner, Stock, Gold, Mode, Slope",
            "Events and commands: Key, Ore, Hecs::Edit, Sell",
            "It plays from frame 0 to its end, in frame 49.",
        ],
    );
}

#[test]
fn a_frame_that_panics_is_shown_up_to_its_system() {
    let mut inspector = inspect_shift();
    let Ending::Fault(fault) = inspector.summary().unwrap().ending else { panic!("no panic") };
    assert_eq!(fault.system.as_ref().unwrap().name, "obey");
    assert!(
        fault.message.ends_with("has blown up")
            && fault.location.as_ref().unwrap().contains("mine.rs")
    );
    let text = inspector.frame(Frame::LAST).unwrap().to_string();
    assert!(text.contains("read Key::Blast") && text.ends_with("has blown up"), "{text}");
    assert!(!text.contains("retire"), "{text}");
}

fn summary_of(file: Vec<u8>) -> Result<Summary, Error> {
    let lend = |frame: NextFrame<'_, Mine>| frame.lend((&mut String::new(),));
    Inspector::with(Mine::new, lend, Cursor::new(file))?.summary()
}

#[test]
fn a_file_that_is_cut_anywhere_ends_as_its_replay_does() {
    let file = record(8, shift);
    for cut in (0..file.len()).map(|length| &file[..length]) {
        let replayed = Replay::new(Mine::new(), cut).map(|mut replay| {
            let frames = std::iter::from_fn(|| replay.run_frame((&mut String::new(),)).unwrap());
            (frames.count(), replay.was_cut_short())
        });
        let inspected =
            summary_of(cut.to_vec()).map(|it| (it.frames, matches!(it.ending, Ending::CutShort)));
        assert_eq!(
            inspected.map_err(|it| it.kind()),
            replayed.map_err(|_| ErrorKind::File),
            "{}",
            cut.len()
        );
    }
}

#[test]
fn a_damaged_file_never_passes_for_a_whole_one() {
    let file = record(8, shift);
    for position in (0..file.len()).step_by(3) {
        let mut damaged = file.clone();
        damaged[position] ^= 0x10;
        let is_complete = summary_of(damaged).is_ok_and(|it| matches!(it.ending, Ending::Complete));
        assert!(!is_complete, "at {position}");
    }
}

/// How the build differs from the one that made the recording, from frame 5 on.
#[derive(Clone, Copy, PartialEq)]
enum Build {
    Same,
    Changed,
    ReadsGlobal,
    Failing,
}

#[derive(Default, Serialize, Deserialize)]
struct Runner {
    steps: u32,
    luck: u32,
}

fn step(runner: &mut Runner) {
    runner.steps += 1;
}

fn gamble(time: &Time, build: &Build, runner: &mut Runner) -> Result<(), &'static str> {
    static CALLS: AtomicU32 = AtomicU32::new(1);
    match build {
        Build::Changed if time.frame() >= 5 => runner.luck = 99,
        Build::ReadsGlobal if time.frame() >= 5 => {
            runner.luck = CALLS.fetch_add(1, Ordering::Relaxed);
        }
        Build::Failing if time.frame() == 5 => return Err("out of luck"),
        _ => {}
    }
    Ok(())
}

gameloop! {
    #[save]
    struct Race;
    fn new(build: Build);
    fn update() -> Result<(), &'static str>;
    resources { Runner, #[save(skip)] Build = build }
    main { pass { step, gamble } }
}

fn race(build: Build) -> Inspector<'static, Race> {
    let mut game = Recorder::new(Race::new(Build::Same), Vec::new()).unwrap();
    for _ in 0..10 {
        game.run_frame(Duration::from_millis(10), ()).unwrap().unwrap();
    }
    Inspector::new(move || Race::new(build), Cursor::new(game.finish().1.unwrap())).unwrap()
}

#[test]
fn a_game_that_differs_from_itself_has_its_system_and_field_named() {
    let summary = race(Build::ReadsGlobal).summary().unwrap();
    let Ending::Diverged(divergence) = summary.ending else { panic!("{summary}") };
    let (frame, difference) = divergence.inconsistency.unwrap();
    assert_eq!(frame.number(), 5);
    assert!(difference.to_string().starts_with("`gamble` (pass 1 of main) left Runner.luck as"));
}

#[test]
fn a_build_that_differs_from_the_recording_is_said_to_be_consistent() {
    let text = race(Build::Changed).summary().unwrap().to_string();
    assert!(
        text.contains("consistent with itself") && text.contains("Runner.luck went from 0 to 99"),
        "{text}"
    );
}

#[test]
fn no_frame_after_a_divergence_is_shown_unless_checks_are_off() {
    let error = race(Build::Changed).show(8, "Runner").unwrap_err();
    assert!(error.to_string().contains("--unchecked"), "{error}");
    let mut inspector = race(Build::Changed);
    let found = inspector.find("Runner.steps", Operator::Equal, "8", ..);
    assert_says(found, &["Runner.steps == 8 never holds from frame 0 to frame 5"]);
    assert_eq!(inspector.diverges_in(), Some(5.into()));
    let mut unchecked = race(Build::Changed).without_checksums().unwrap();
    assert_eq!(unchecked.show(8, "Runner.luck").unwrap().as_f64(), Some(99.0));
}

#[test]
fn an_error_that_the_game_outlives_is_in_the_summary_and_in_its_frame() {
    let mut inspector = race(Build::Failing);
    let summary = inspector.summary().unwrap();
    assert!(matches!(summary.ending, Ending::Complete), "{summary}");
    assert_eq!(summary.survived.map(|it| (it.count, it.frame.number())), Some((1, 5)));
    let fault = inspector.frame(5).unwrap().fault.unwrap();
    assert_eq!((fault.system.unwrap().name, &*fault.message), ("gamble", "\"out of luck\""));
}

#[derive(Serialize, Deserialize)]
struct Spark;

fn burn(time: &Time, mut sparks: EventWriter<Spark>) {
    sparks.extend([Spark, Spark, Spark]);
    assert!(time.frame() < 3, "burnt out");
}

gameloop! {
    #[save]
    struct Fire;
    events { immediate Spark[1, drop] => |_: &Spark| {} }
    main fixed(hz = 10, pace = Spark) { pass { burn } }
}

#[test]
fn a_summary_counts_dropped_events_and_a_frame_ends_with_the_call_that_panicked() {
    let (mut game, step) = (Fire::new(), Duration::from_millis(100));
    game.update(step);
    let mut game = Recorder::new(game, Vec::new()).unwrap();
    panic_of(|| (0..9).for_each(|_| game.run_frame(step, ()).unwrap()));
    let mut inspector = Inspector::new(Fire::new, Cursor::new(game.finish().1.unwrap())).unwrap();
    let text = inspector.summary().unwrap().to_string();
    assert!(text.contains("\nA full channel has dropped 6 Spark.\n"), "{text}");
    let steps = inspector.frame(Frame::LAST).unwrap().steps.shown;
    let actors: Vec<_> = steps.iter().map(|step| step.by.to_string()).collect();
    assert_eq!(actors, ["the loop", "`burn` (pass 1 of main)"]);
}
