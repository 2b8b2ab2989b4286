//! Lets the bot play, as fast as it can.

use std::time::Duration;

use super::Outcome;
use super::bot::Bot;
use super::session::{Bookmark, Session};
use crate::Shooter;
use crate::game::body::STEP_RATE;

/// The time that a headless frame stands for: one fixed step.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / STEP_RATE as u64);

const DEFAULT_FRAMES: u64 = 3600;

/// Plays so many frames of a bare game, or else a minute's worth, and returns their number.
pub fn play(game: &mut Shooter, seed: u64, frames: Option<u64>) -> u64 {
    let frames = frames.unwrap_or(DEFAULT_FRAMES);
    let mut bot = Bot::new(seed);
    for _ in 0..frames {
        let input = bot.play(game);
        game.update(FRAME, &input);
    }
    frames
}

/// The same for a session, with the bot that it was saved with. A replay plays to its end, unless
/// the frames are up first.
///
/// # Errors
/// If the recording or the replay fails.
pub fn run(session: &mut Session, frames: Option<u64>) -> Outcome {
    let frames = frames.unwrap_or(if session.is_replay() { u64::MAX } else { DEFAULT_FRAMES });
    let mut bot = session.resource::<Bookmark>().bot.clone();
    for _ in 0..frames {
        let (input, key) = bot.decide(session);
        key.map_or(Ok(()), |key| session.press(key))?;
        if !session.frame(FRAME, &input)? {
            break;
        }
    }
    session.edit(|game| game.resource_mut::<Bookmark>().bot = bot)
}
