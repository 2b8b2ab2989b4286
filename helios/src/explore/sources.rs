//! Turns strategies into random scripts.
//!
//! An entry of a script notes how its value was drawn: from which strategy, with which seed, and through
//! which steps of simplifying. That is enough to draw it again, so no tree of values has to be kept, or
//! sent to another thread.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::time::Duration;

use fastrand::Rng;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde::Serialize;

use crate::encoding::encode;
use crate::inspect::script::{Entry, Script};

/// The delta of a frame at 60 Hz, rounded up, so that a fixed phase at that rate has a step in each.
pub(super) const ORDINARY_DELTA: Duration = Duration::from_nanos(16_666_667);

/// Each run picks one of these for each input, as its chance in a frame. Some bugs need a flood of one
/// input, and others need it to stay away while something else ripens.
const CHANCES: [f32; 6] = [0.003, 0.02, 0.05, 0.15, 0.4, 0.8];
/// The same for a frame that is not an ordinary one.
const ODD_DELTA_CHANCES: [f32; 3] = [0.01, 0.05, 0.25];
/// The chance that a run which tests saving is saved and loaded before a frame.
const RELOAD_CHANCE: f32 = 0.03;

pub(super) type Drawn = Script<Option<Draw>>;

#[derive(Clone, Copy)]
pub(super) enum Move {
    Simplify,
    Complicate,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SourceId {
    Fixed(usize),
    /// One whose strategy depends on the game. Its value is drawn anew in each run.
    Dependent(usize),
}

#[derive(Clone)]
pub(super) struct Draw {
    pub(super) source: SourceId,
    /// No two draws of a script have the same one.
    pub(super) seed: u64,
    pub(super) moves: Vec<Move>,
    /// Whether the last move led nowhere, or the value has been simplified as far as it goes.
    pub(super) is_spent: bool,
}

impl Draw {
    /// It gives nothing if the strategy rejects all that it makes.
    pub(super) fn value<S: Strategy>(&mut self, strategy: &S) -> Option<S::Value> {
        let mut seed = [0; 16];
        Rng::with_seed(self.seed).fill(&mut seed);
        let config = Config { failure_persistence: None, ..Config::default() };
        let mut runner =
            TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::XorShift, &seed));
        let mut tree = strategy.new_tree(&mut runner).ok()?;
        self.is_spent |= !self.moves.iter().all(|step| match step {
            Move::Simplify => tree.simplify(),
            Move::Complicate => tree.complicate(),
        });
        Some(tree.current())
    }
}

/// # Panics
///
/// If the value cannot be encoded, since a test that leaves out such inputs would pass for no reason.
pub(super) fn encoded<T: Serialize>(value: &T) -> alloc::sync::Arc<[u8]> {
    let mut bytes = Vec::new();
    if let Err(cause) = encode(value, &mut bytes) {
        panic!(
            "a strategy has made a `{}` that cannot be recorded: {cause}",
            core::any::type_name::<T>()
        );
    }
    bytes.into()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Makes {
    Message,
    /// The `#[record]` value with this position among the catalog's inputs.
    Recorded(usize),
    Delta,
}

type Make<'a> = dyn Fn(&mut Draw) -> Option<Entry> + 'a;

/// The strategies that do not depend on the game. They stay on the calling thread, and so need not be `Sync`.
#[derive(Default)]
pub(super) struct Sources<'a> {
    fixed: Vec<(Makes, Box<Make<'a>>)>,
}

impl<'a> Sources<'a> {
    pub(super) fn add(&mut self, makes: Makes, make: impl Fn(&mut Draw) -> Option<Entry> + 'a) {
        self.fixed.retain(|&(earlier, _)| earlier == Makes::Message || earlier != makes);
        self.fixed.push((makes, Box::new(make)));
    }

    pub(super) fn has(&self, makes: Makes) -> bool {
        self.fixed.iter().any(|&(own, _)| own == makes)
    }

    /// The entry of a dependent source is a stand-in, until a run draws it.
    pub(super) fn entry(&self, draw: &mut Draw) -> Option<Entry> {
        match draw.source {
            SourceId::Fixed(source) => self.fixed[source].1(draw),
            SourceId::Dependent(_) => Some(Entry::Message(0, [].into())),
        }
    }

    /// The input of one run, for a game that also has so many dependent sources.
    pub(super) fn script(&self, rng: &mut Rng, frames: usize, dependent: usize) -> Drawn {
        let fixed = self
            .fixed
            .iter()
            .enumerate()
            .map(|(source, &(makes, _))| (SourceId::Fixed(source), makes));
        let all =
            fixed.chain((0..dependent).map(|source| (SourceId::Dependent(source), Makes::Message)));
        let (deltas, inputs): (Vec<_>, Vec<_>) = all.partition(|&(_, makes)| makes == Makes::Delta);
        let mut inputs: Vec<_> =
            inputs.into_iter().map(|it| (it, CHANCES[rng.usize(..CHANCES.len())])).collect();
        let (odd_delta, mut entries) =
            (ODD_DELTA_CHANCES[rng.usize(..ODD_DELTA_CHANCES.len())], Vec::new());
        let draw = |source, rng: &mut Rng| {
            let mut draw = Draw { source, seed: rng.u64(..), moves: Vec::new(), is_spent: false };
            self.entry(&mut draw).map(|entry| (entry, Some(draw)))
        };
        for frame in 0..frames {
            rng.shuffle(&mut inputs);
            for &((source, makes), chance) in &inputs {
                // A `#[record]` value stands for something that is held, so it changes less often.
                let is_due = if makes == Makes::Message {
                    rng.f32() < chance
                } else {
                    frame == 0 || rng.f32() < chance / 4.0
                };
                entries.extend(is_due.then(|| draw(source, rng)).flatten());
            }
            // This is drawn whether or not saving is tested, so that the other checks see the same games.
            entries.extend((rng.f32() < RELOAD_CHANCE).then_some((Entry::Reload, None)));
            let own = deltas.first().and_then(|&(source, _)| draw(source, rng));
            entries.push(own.unwrap_or_else(|| (Entry::Frame(delta(rng, odd_delta)), None)));
        }
        let mut script = Script { start: None, entries };
        script.tidy();
        script
    }
}

fn delta(rng: &mut Rng, odd_chance: f32) -> Duration {
    if rng.f32() >= odd_chance {
        return ORDINARY_DELTA;
    }
    Duration::from_micros(match rng.u8(..8) {
        0 | 1 => 0,
        2..=4 => rng.u64(500..16_000),
        5 => rng.u64(17_000..100_000),
        6 => rng.u64(100_000..1_000_000),
        _ => 1_000_000,
    })
}
