//! A player made of code. It uses the same input and keys as a person.

use fastrand::Rng;
use glam::Vec2;
use helios::spawn::Pool;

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
#[derive(Debug)]
pub struct Bot {
    rng: Rng,
    frames_idle: u32,
}

impl Bot {
    /// A bot whose errors follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), frames_idle: 0 }
    }

    /// Presses keys, and returns the input for the next frame.
    pub fn play(&mut self, game: &mut Shooter) -> Input {
        if game.state::<Screen>() == Screen::Running {
            self.frames_idle = 0;
            return game.run(|ship: &Ship, enemies: &Pool<Enemy>| self.fly(ship, enemies));
        }
        self.frames_idle += 1;
        if self.frames_idle >= PATIENCE && game.send(Key::Enter).is_ok() {
            self.frames_idle = 0;
        }
        Input::default()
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
        let error = Vec2::from_angle((self.rng.f32() - 0.5) * AIM_ERROR);
        Input { thrust, aim: error.rotate(nearest.unwrap_or_default()), fire: nearest.is_some() }
    }
}
