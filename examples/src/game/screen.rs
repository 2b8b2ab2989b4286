//! The game's states, and the keys that lead from one to another.

use helios::prelude::*;
use helios::spawn::Pool;

use super::effects::Effects;
use super::enemy::Enemy;
use super::input::Key;
use super::projectile::Projectile;
use super::score::Score;
use super::ship::Ship;
use super::waves::{Director, Spawner};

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
#[derive(Clone, Copy, Debug)]
pub struct MenuKey(pub Key);

/// Starts, pauses, resumes and leaves games.
pub fn navigate(keys: EventReader<MenuKey>, screen: &Screen, mut next: NextState<Screen>) {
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

/// Removes what the last game left behind.
pub fn clear_arena(
    enemies: &mut Pool<Enemy>,
    projectiles: &mut Pool<Projectile>,
    effects: &mut Effects,
) {
    enemies.clear();
    projectiles.clear();
    effects.clear();
}

/// Gives a new game its ship, its score and its first wave.
pub fn start_game(
    ship: &mut Ship,
    score: &mut Score,
    director: &mut Director,
    spawner: &mut Spawner,
) {
    *ship = Ship::default();
    *director = Director::default();
    score.start_game();
    spawner.reset();
}
