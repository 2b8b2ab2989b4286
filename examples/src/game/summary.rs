//! What is left of a run when the program ends.

use std::fmt;

use super::score::Score;
use super::screen::Screen;
use super::ship::Ship;
use super::waves::Director;

helios::plugin! {
    /// Leaves a [`Summary`] behind as the loop shuts down.
    pub plugin Report;
    needs { Director, Score, Ship, state Screen }
    resources { Option<Summary> }
    shutdown { Summary::record }
}

/// How a run went.
#[derive(Debug, PartialEq, Eq)]
pub struct Summary {
    screen: Screen,
    wave: u32,
    lives: u32,
    score: Score,
}

impl Summary {
    /// Sums the run up as the loop shuts down, for the host to print.
    fn record(
        summary: &mut Option<Self>,
        (&screen, director, ship, &score): (&Screen, &Director, &Ship, &Score),
    ) {
        *summary = Some(Self { screen, wave: director.wave, lives: ship.lives, score });
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { screen, wave, lives, score } = self;
        let Score { points, best, games, kills, .. } = score;
        writeln!(f, "games {games}, kills {kills}, best {best}")?;
        write!(f, "at the end: {screen:?}, wave {wave}, lives {lives}, score {points}")
    }
}
