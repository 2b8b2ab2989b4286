//! Lets the bot play, as fast as it can.

use std::time::Duration;

use super::bot::Bot;
use crate::Shooter;
use crate::game::body::STEP_RATE;

/// The time that a headless frame stands for: one fixed step.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / STEP_RATE as u64);

const DEFAULT_FRAMES: u64 = 3600;

/// Plays so many frames, or else a minute's worth, and returns their number.
pub fn play(game: &mut Shooter, seed: u64, frames: Option<u64>) -> u64 {
    let frames = frames.unwrap_or(DEFAULT_FRAMES);
    let mut bot = Bot::new(seed);
    for _ in 0..frames {
        let input = bot.play(game);
        game.update(FRAME, &input);
    }
    frames
}
