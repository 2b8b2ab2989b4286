//! A player made of code. It uses the same input and keys as a person.

use fastrand::Rng;
use glam::Vec2;
use helios::spawn::Pool;
use serde::{Deserialize, Serialize};

use crate::Shooter;
use crate::game::body::ARENA;
use crate::game::enemy::Enemy;
use crate::game::input::{Input, Key};
use crate::game::screen::Screen;
use crate::game::ship::Ship;

/// For how many frames it looks at a screen before it presses Enter.
const PATIENCE: u32 = 60;
/// At about this distance, an enemy repels it as much as its patrol attracts it.
const COMFORT: f32 = 190.0;
const AIM_ERROR: f32 = 0.2;

/// Circles the arena, shies away from enemies, and shoots at the nearest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bot {
    /// All the state of its generator.
    seed: u64,
    frames_idle: u32,
}

impl Bot {
    /// A bot whose errors follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, frames_idle: 0 }
    }

    /// Presses keys, and returns the input for the next frame.
    pub fn play(&mut self, game: &mut Shooter) -> Input {
        let (input, key) = self.decide(game);
        // A key that does not fit is pressed again a second later.
        let _ = key.map(|key| game.send(key));
        input
    }

    /// The input for the next frame, and the key to press before it.
    pub fn decide(&mut self, game: &Shooter) -> (Input, Option<Key>) {
        if game.state::<Screen>() == Screen::Running {
            self.frames_idle = 0;
            return (self.fly(game.resource(), game.resource()), None);
        }
        self.frames_idle = (self.frames_idle % PATIENCE + 1) % PATIENCE;
        (Input::default(), (self.frames_idle == 0).then_some(Key::Enter))
    }

    fn fly(&mut self, ship: &Ship, enemies: &Pool<Enemy>) -> Input {
        let here = ship.body.position;
        let outward = (here - ARENA / 2.0) / (ARENA * 0.3);
        let patrol = outward.normalize_or(Vec2::X);
        let mut thrust = patrol.perp() + 2.0 * (patrol - outward);
        let mut nearest: Option<Vec2> = None;
        for enemy in enemies.values() {
            let offset = enemy.body.position - here;
            let distance = offset.length().max(1.0);
            thrust -= offset / distance * (COMFORT / distance).powi(2);
            if enemy.is_active() && nearest.is_none_or(|nearest| distance < nearest.length()) {
                nearest = Some(offset + enemy.body.velocity * distance / 1000.0);
            }
        }
        let mut rng = Rng::with_seed(self.seed);
        let error = Vec2::from_angle((rng.f32() - 0.5) * AIM_ERROR);
        self.seed = rng.get_seed();
        Input { thrust, aim: error.rotate(nearest.unwrap_or_default()), fire: nearest.is_some() }
    }
}
