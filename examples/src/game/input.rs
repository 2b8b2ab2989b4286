//! What the player, or the bot, tells the game.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The most [`Key`]s that one frame takes.
pub const MAX_KEYS: usize = 64;

/// The two sticks and the trigger, as they are held now. It is lent to each frame.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Input {
    /// The direction to fly in, or zero.
    pub thrust: Vec2,
    /// The direction to aim in, or zero to keep the last.
    pub aim: Vec2,
    /// Whether the trigger is held.
    pub fire: bool,
}

/// A key press. Presses are sent as events, so that none is missed or seen twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    /// Confirms.
    Enter,
    /// Backs out.
    Escape,
    /// Deletes a character in the console.
    Backspace,
    /// Opens or closes the console.
    Console,
    /// A typed character.
    Char(char),
}
