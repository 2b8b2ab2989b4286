//! What a test does to a game.

use glam::Vec2;
use helios::spawn::{Handle, Pool};
use helios_examples::Shooter;
use helios_examples::game::body::Body;
use helios_examples::game::enemy::{Enemy, Kind};
use helios_examples::game::input::{Input, Key};
use helios_examples::game::ship::Ship;
use helios_examples::host::headless::FRAME;

pub const FIRE_RIGHT: Input = Input { thrust: Vec2::ZERO, aim: Vec2::X, fire: true };

/// A game that has just begun. The first wave is a second away.
pub fn started() -> Shooter {
    let mut game = Shooter::new(1);
    press(&mut game, [Key::Enter]);
    game
}

/// Presses keys within one frame.
pub fn press(game: &mut Shooter, keys: impl IntoIterator<Item = Key>) {
    for key in keys {
        game.send(key).unwrap();
    }
    wait(game, 1);
}

pub fn wait(game: &mut Shooter, frames: u32) {
    for _ in 0..frames {
        game.update(FRAME, &Input::default());
    }
}

pub fn ship(game: &Shooter) -> &Ship {
    game.resource()
}

pub fn enemies(game: &Shooter) -> &Pool<Enemy> {
    game.resource()
}

/// Puts an enemy, at rest and ready, so far to the right of the ship.
pub fn place(game: &mut Shooter, kind: Kind, distance: f32) -> Handle<Enemy> {
    let body = Body::new(ship(game).body.position + Vec2::X * distance, Vec2::ZERO);
    let enemy = Enemy { body, presence: 1.0, ..Enemy::new(kind, body.position, 0.0) };
    game.resource_mut::<Pool<Enemy>>().insert(enemy).unwrap()
}
