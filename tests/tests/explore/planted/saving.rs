//! Games whose saves leave out something that matters.

use helios::explore::proptest::prelude::*;
use helios::explore::{Explorer, Failure, Summary};
use helios::prelude::*;
use serde::{Deserialize, Serialize};

use super::Planted;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Fire;

/// The combo counts towards the score, and is skipped.
pub mod skipped_resource {
    use super::*;

    #[derive(Default)]
    struct Combo(u32);

    #[derive(Default, Serialize, Deserialize)]
    struct Score(u32);

    fn score(shots: EventReader<Fire>, combo: &mut Combo, score: &mut Score, planted: &Planted) {
        for _ in shots {
            combo.0 += 1;
            score.0 += if planted.0 { combo.0 } else { 1 };
        }
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { #[save(skip)] Combo, Score, Planted = Planted(has_bug) }
        events { extern frame Fire[4] }
        main { pass { score } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug)).send(Just(Fire)).runs(runs).run()
    }
}

/// A load forgets that the gun has jammed.
pub mod skipped_field {
    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    struct Gun {
        shots: u32,
        #[serde(skip)]
        is_jammed: bool,
    }

    fn shoot(shots: EventReader<Fire>, gun: &mut Gun, planted: &Planted) {
        if !shots.is_empty() && !gun.is_jammed {
            *gun = Gun { shots: gun.shots + 1, is_jammed: planted.0 };
        }
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { Gun, Planted = Planted(has_bug) }
        events { extern frame Fire[4] }
        main { pass { shoot } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug)).send(Just(Fire)).runs(runs).run()
    }
}
