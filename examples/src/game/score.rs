//! Points, and the multiplier that staying alive earns.

use serde::{Deserialize, Serialize};

helios::plugin! {
    /// Keeps the score.
    pub plugin Scoring;
    resources { Score }
    stage reset { Score::start_game }
}

const KILLS_PER_MULTIPLIER: u32 = 15;
const MAX_MULTIPLIER: u32 = 9;

/// The score of this game, and the records since the program began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// This game's points.
    pub points: u64,
    /// The most points in any game.
    pub best: u64,
    /// The games begun.
    pub games: u32,
    /// The enemies shot down in all games.
    pub kills: u64,
    streak: u32,
}

impl Score {
    /// What each kill is multiplied by.
    pub fn multiplier(&self) -> u32 {
        (1 + self.streak / KILLS_PER_MULTIPLIER).min(MAX_MULTIPLIER)
    }

    /// Counts a kill, and returns the points that it earned.
    pub fn award(&mut self, bounty: u32) -> u32 {
        let earned = bounty * self.multiplier();
        self.points += u64::from(earned);
        self.best = self.best.max(self.points);
        self.kills += 1;
        self.streak += 1;
        earned
    }

    /// Takes the multiplier back to one.
    pub fn break_streak(&mut self) {
        self.streak = 0;
    }

    /// Starts from zero, and keeps the records.
    fn start_game(&mut self) {
        *self = Self { points: 0, streak: 0, games: self.games + 1, ..*self };
    }
}
