//! A generated loop that is saved and loaded at every frame leaves the trace of one that is not.

use helios::save::{Error, ErrorKind, Report, Save, Saves};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::corpus::CASES;
use crate::driver::{Case, Subject, play_with};
use crate::probe::Probe;

/// A generated loop or its twin.
pub trait Saving: Subject {
    fn begin(&mut self);
    fn to_bytes(&self) -> Vec<u8>;
    fn load_bytes(&mut self, bytes: &[u8]) -> Result<Report, Error>;
}

pub fn to_bytes(game: &impl Saves) -> Vec<u8> {
    let mut bytes = Vec::new();
    game.save(&mut bytes).unwrap();
    bytes
}

/// Its trace is collected after every frame, so these are all that the next one depends on.
impl<const ID: usize> Save for Probe<ID> {
    type Decoded = (u64, u32, helios::Timer, Vec<String>);

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.rng.get_seed(), self.fuel, self.timer, &self.trace.lines).serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<Self::Decoded, D::Error> {
        Deserialize::deserialize(deserializer)
    }

    fn apply(&mut self, (seed, fuel, timer, lines): Self::Decoded) {
        self.timer = timer;
        (self.rng, self.fuel, self.trace.lines) = (fastrand::Rng::with_seed(seed), fuel, lines);
    }
}

fn cases() -> impl Iterator<Item = &'static Case> + Clone {
    CASES.iter().filter(|case| !case.saving.is_empty())
}

#[test]
fn saving_and_loading_at_any_frame_changes_nothing_afterwards() {
    for (case, run) in cases().flat_map(|case| (0..6).map(move |run| (case, run))) {
        let (seed, starts_early) = (case.seed * 8 + run, run >= 3);
        let begin = |game: &mut Box<dyn Saving>| starts_early.then(|| game.begin());
        let expected = play_with(case.saving[0](seed), seed, |game| _ = begin(game)).lines;

        let mut rng = fastrand::Rng::with_seed(seed);
        let mut spare = case.saving[1](0);
        let found = play_with(case.saving[0](seed), seed, |game| {
            begin(game);
            // Otherwise it is loaded into a loop that still holds an earlier frame.
            if rng.u8(..3) == 0 {
                spare = case.saving[rng.usize(..2)](rng.u64(..99));
            }
            let bytes = game.to_bytes();
            assert!(spare.load_bytes(&bytes).unwrap().is_exact());
            assert!(
                spare.to_bytes() == bytes,
                "`seed_{}` saves differently once loaded",
                case.seed
            );
            std::mem::swap(game, &mut spare);
        });
        let same = expected.iter().zip(&found.lines).take_while(|(a, b)| a == b).count();
        let before = expected[same.saturating_sub(40)..same].join("\n");
        let (expected, found) = (expected.get(same), found.lines.get(same));
        assert_eq!(expected, found, "`seed_{}` differs in run {run}, after:\n{before}", case.seed);
    }
}

/// The loops name their types alike, so each is a wild change to the declaration of any other.
#[test]
fn a_save_of_any_other_loop_gives_an_error_or_a_loop_that_runs() {
    let mut saves = Vec::new();
    for case in cases() {
        let mut frame = 0;
        play_with(case.saving[0](case.seed), 0, |game| {
            game.begin();
            saves.extend((frame % 12 == 0).then(|| game.to_bytes()));
            frame += 1;
        });
    }
    let (mut loaded, mut refused) = (0, 0);
    for (case, run) in cases().flat_map(|case| (0..4).map(move |run| (case, run))) {
        let mut rng = fastrand::Rng::with_seed(case.seed * 4 + run);
        // With an even seed, a panic in a frame fails the test.
        play_with(case.saving[rng.usize(..2)](run), 2 * run, |game| {
            let before = game.to_bytes();
            if let Err(error) = game.load_bytes(&saves[rng.usize(..saves.len())]) {
                assert_eq!(error.kind(), ErrorKind::Mismatch, "{error}");
                assert!(game.to_bytes() == before, "{error}, and the loop has changed");
                refused += 1;
            } else {
                loaded += 1;
            }
        });
    }
    assert!(loaded > refused && refused > 0, "{loaded} were loaded and {refused} refused");
}
