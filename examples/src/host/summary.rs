//! What is printed when the program ends.

use std::fmt;

use crate::Shooter;
use crate::game::score::Score;
use crate::game::screen::Screen;
use crate::game::ship::Ship;
use crate::game::waves::Director;

/// How a run went.
#[derive(Debug, PartialEq, Eq)]
pub struct Summary {
    seed: u64,
    frames: u64,
    screen: Screen,
    wave: u32,
    lives: u32,
    score: Score,
}

impl Summary {
    /// Sums up a game that began with `seed` and ran for `frames`.
    pub fn of(game: &Shooter, seed: u64, frames: u64) -> Self {
        Self {
            seed,
            frames,
            screen: game.state(),
            wave: game.resource::<Director>().wave,
            lives: game.resource::<Ship>().lives,
            score: *game.resource(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, frames, screen, wave, lives, score } = self;
        let Score { points, best, games, kills, .. } = score;
        writeln!(f, "seed {seed}, frames {frames}, games {games}, kills {kills}, best {best}")?;
        write!(f, "at the end: {screen:?}, wave {wave}, lives {lives}, score {points}")
    }
}
