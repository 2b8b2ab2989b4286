//! The random input that a loop and the model both follow.

use helios::prelude::*;
use proptest::prelude::*;

use crate::kinds::Kind;

/// Each phase's filter fails in at most one of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, State)]
pub enum Mode {
    #[default]
    Free,
    First,
    Second,
    Third,
}

/// What is done to a pace. The speeds and rates keep every fraction a whole number of nanoseconds.
#[derive(Clone, Copy, Debug)]
pub enum Control {
    Pause,
    Resume,
    SingleStep,
    SpeedInHalves(u8),
    Hz(u32),
}

/// One frame's decisions, taken in the order in which they come up.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    rng: fastrand::Rng,
    /// No state is requested and no pace is controlled, so that a backlog has time to build up.
    is_calm: bool,
}

impl Tape {
    pub fn answer(&mut self) -> ShouldRun {
        match self.rng.u8(..8) {
            0..4 => ShouldRun::Yes,
            4..6 => ShouldRun::No,
            6 => ShouldRun::YesAndCheckAgain,
            _ => ShouldRun::NoAndCheckAgain,
        }
    }

    pub fn pushes(&mut self) -> u8 {
        self.rng.u8(..8).saturating_sub(5)
    }

    pub fn request(&mut self) -> Option<Mode> {
        let modes = [Mode::Free, Mode::Free, Mode::First, Mode::Second, Mode::Third];
        modes.get(self.rng.usize(..16)).copied().filter(|_| !self.is_calm)
    }

    pub fn control(&mut self) -> Option<Control> {
        let control = match self.rng.u8(..16) {
            0..3 => Control::Pause,
            3..5 => Control::Resume,
            5..10 => Control::SingleStep,
            10 => Control::SpeedInHalves(self.rng.u8(1..=4)),
            11 => Control::Hz(25 << self.rng.u8(..4)),
            _ => return None,
        };
        Some(control).filter(|_| !self.is_calm)
    }
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub sends: Vec<Kind>,
    pub delta: Duration,
    pub tape: Tape,
}

/// How often the host may control a pace before a frame.
pub const HOST_CONTROLS: usize = 3;

pub fn frames() -> impl Strategy<Value = Vec<Frame>> {
    let externs: Vec<_> = Kind::ALL.into_iter().filter(|kind| kind.is_extern).collect();
    let sends = prop::collection::vec(prop::sample::select(externs), 0..6);
    let millis = prop_oneof![2 => 0..6_u64, 2 => 6..35_u64, 1 => 35..120_u64];
    let tape = (any::<u64>(), prop::bool::weighted(0.7))
        .prop_map(|(seed, is_calm)| Tape { rng: fastrand::Rng::with_seed(seed), is_calm });
    let frame = (sends, millis, tape).prop_map(|(sends, millis, tape)| Frame {
        sends,
        delta: Duration::from_millis(millis),
        tape,
    });
    prop::collection::vec(frame, 1..32)
}

/// One run of one reader. Events are numbered as they are offered, over all kinds.
#[derive(Debug, PartialEq)]
pub struct Sighting {
    pub phase: usize,
    pub reader: usize,
    pub kind: usize,
    pub events: Vec<u32>,
}
