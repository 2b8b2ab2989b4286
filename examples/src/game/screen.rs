//! The game's states, and the keys that lead from one to another.

use helios::prelude::*;
use serde::{Deserialize, Serialize};

use super::input::{Key, MAX_KEYS};

helios::plugin! {
    /// Leads from one screen to the next.
    pub plugin Menus;
    states { Screen = Screen::Title }
    events { pass MenuKey[MAX_KEYS] }
    stage navigate {
        pass { navigate }
        commit(ApplyStates)
    }
}

/// What the player is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum Screen {
    /// Before a game.
    Title,
    /// In a game.
    Running,
    /// In a game that stands still.
    Paused,
    /// After the last life.
    GameOver,
}

/// A key that the console had no use for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MenuKey(pub Key);

/// Starts, pauses, resumes and leaves games.
fn navigate(keys: EventReader<MenuKey>, screen: &Screen, mut next: NextState<Screen>) {
    use Key::{Char, Enter, Escape};
    use Screen::{GameOver, Paused, Running, Title};

    for MenuKey(key) in keys {
        match (next.pending().unwrap_or(*screen), key) {
            (Title | GameOver, Enter) | (Paused, Enter | Escape | Char('p')) => next.set(Running),
            (Running, Escape | Char('p')) => next.set(Paused),
            (Paused, Char('q')) | (GameOver, Escape) => next.set(Title),
            _ => {}
        }
    }
}
