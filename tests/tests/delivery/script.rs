//! The random input that a loop and the model both follow.

use helios::prelude::*;
use proptest::prelude::*;

/// Each phase's filter fails in at most one of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, State)]
pub enum Mode {
    #[default]
    Free,
    First,
    Second,
    Third,
}

/// The kinds of event. Only readers outside fixed phases take the plain ones, whose channels
/// therefore need no waiting room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Phase,
    Frame,
    Held,
    PlainPhase,
    PlainFrame,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::Phase, Self::Frame, Self::Held, Self::PlainPhase, Self::PlainFrame];

    pub fn is_plain(self) -> bool {
        matches!(self, Self::PlainPhase | Self::PlainFrame)
    }

    pub fn is_phase(self) -> bool {
        matches!(self, Self::Phase | Self::PlainPhase)
    }
}

/// One frame's decisions, taken in the order in which they come up. Past its end nothing is gated,
/// repeated or pushed.
#[derive(Clone, Debug, Default)]
pub struct Tape(Vec<u8>);

impl Tape {
    fn next(&mut self) -> u8 {
        self.0.pop().unwrap_or(0)
    }

    pub fn answer(&mut self) -> ShouldRun {
        match self.next() % 8 {
            0..4 => ShouldRun::Yes,
            4..6 => ShouldRun::No,
            6 => ShouldRun::YesAndCheckAgain,
            _ => ShouldRun::NoAndCheckAgain,
        }
    }

    pub fn pushes(&mut self) -> u8 {
        (self.next() % 8).saturating_sub(5)
    }

    pub fn request(&mut self) -> Option<Mode> {
        let modes = [Mode::Free, Mode::Free, Mode::First, Mode::Second, Mode::Third];
        modes.get(usize::from(self.next() % 24).checked_sub(1)?).copied()
    }
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub sends: Vec<Kind>,
    pub delta: Duration,
    pub tape: Tape,
}

pub fn frames() -> impl Strategy<Value = Vec<Frame>> {
    let sent = prop::sample::select(&[Kind::Frame, Kind::Held, Kind::PlainFrame][..]);
    let millis = prop_oneof![2 => 0..6_u64, 2 => 6..35_u64, 1 => 35..120_u64];
    let tape = prop::collection::vec(any::<u8>(), 0..150).prop_map(Tape);
    let frame =
        (prop::collection::vec(sent, 0..4), millis, tape).prop_map(|(sends, millis, tape)| Frame {
            sends,
            delta: Duration::from_millis(millis),
            tape,
        });
    prop::collection::vec(frame, 1..24)
}

/// One run of one reader. Events are numbered as they are offered, over all kinds.
#[derive(Debug, PartialEq)]
pub struct Sighting {
    pub phase: usize,
    pub reader: usize,
    pub kind: Kind,
    pub events: Vec<u32>,
}
