//! Types and systems that record what a loop does.

use helios::dynamic::{Builder, Error, ErrorKind, Loop, System};
use helios::prelude::*;

/// The length of a step at [`HZ`].
pub const STEP: Duration = Duration::from_millis(10);
pub const HZ: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, State)]
pub enum Mode {
    Title,
    Running,
    Paused,
}

#[derive(Debug, PartialEq)]
pub struct Hit(pub u64);

#[derive(Debug, PartialEq)]
pub struct Heal(pub u64);

#[derive(Default)]
pub struct Log(pub Vec<String>);

/// A builder with a [`Log`], and with [`Mode`] running.
pub fn logging() -> Builder {
    Loop::builder().resource(Log::default()).state(Mode::Running)
}

/// A system that logs `word`, and has it as its label.
pub fn say(word: &'static str) -> System {
    System::new(move |log: &mut Log| log.0.push(word.into())).label(word)
}

/// A reader that logs `name` with the number of each hit, and has `name` as its label.
pub fn read(name: &'static str) -> System {
    let reader = move |hits: EventReader<Hit>, log: &mut Log| {
        log.0.extend(hits.iter().map(|hit| format!("{name}{}", hit.0)));
    };
    System::new(reader).label(name)
}

/// Pushes a hit with the number of the frame.
pub fn collide(time: &Time, mut hits: EventWriter<Hit>) {
    hits.push(Hit(time.frame()));
}

pub fn heal(Heal(amount): Heal, log: &mut Log) {
    log.0.push(format!("heal{amount}"));
}

pub fn is_running(mode: &Mode) -> bool {
    *mode == Mode::Running
}

pub trait Logged {
    /// Runs a frame, and takes the log as one line.
    fn frame_of(&mut self, delta: Duration) -> String;

    fn frame(&mut self) -> String {
        self.frame_of(STEP)
    }

    fn frame_in(&mut self, mode: Mode) -> String;
}

impl Logged for Loop {
    fn frame_of(&mut self, delta: Duration) -> String {
        self.update(delta);
        std::mem::take(&mut self.resource_mut::<Log>().unwrap().0).join(" ")
    }

    fn frame_in(&mut self, mode: Mode) -> String {
        self.set_state(mode).unwrap();
        self.frame()
    }
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = result.err().expect("it should have been refused");
    assert_eq!(error.kind(), kind, "{error}");
    let message = error.to_string();
    assert!(message.contains(words) && message.contains("\nhelp: "), "{message}");
}
