//! The player's ship.

use glam::Vec2;
use helios::Local;
use helios::prelude::*;
use helios::spawn::Spawn;
use serde::{Deserialize, Serialize};

use super::body::{ARENA, Body};
use super::input::Input;
use super::projectile::Projectile;
use super::screen::Screen;
use super::waves::Director;

helios::plugin! {
    /// Flies the ship as the [`Input`] says.
    #[save]
    pub plugin Player;
    needs { Director, Input, command Spawn<Projectile> }
    resources { Ship }
    stage control fixed {
        pass { Ship::steer, #[reset(Screen::Running | Screen::Paused)] Ship::fire }
    }
    stage advance fixed { pass { Ship::advance, Ship::stay_inside } }
    stage reset { Ship::reset }
}

const SPEED: f32 = 360.0;
const AGILITY: f32 = 11.0;
const RELOAD: Duration = Duration::from_millis(115);
const SHIELD: Duration = Duration::from_millis(2500);

/// The player's ship.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ship {
    /// Its motion.
    pub body: Body,
    /// The direction of its nose, of length one.
    pub aim: Vec2,
    /// The lives left, this one included.
    pub lives: u32,
    /// For how much longer enemies cannot harm it.
    pub shield: Duration,
    /// Whether the console has made the shield permanent.
    pub immortal: bool,
}

impl Default for Ship {
    fn default() -> Self {
        Self {
            body: Body::new(ARENA / 2.0, Vec2::ZERO),
            aim: Vec2::NEG_Y,
            lives: 3,
            shield: Duration::ZERO,
            immortal: false,
        }
    }
}

impl Ship {
    /// Smaller than it is drawn, so that a near miss is a miss.
    pub const RADIUS: f32 = 10.0;
    /// The most lives that the ship can have.
    pub const MAX_LIVES: u32 = 9;

    /// Follows both sticks.
    fn steer(&mut self, input: &Input, time: &Time) {
        self.body.steer(input.thrust.normalize_or_zero() * SPEED, AGILITY, time);
        self.aim = input.aim.normalize_or(self.aim);
    }

    /// Fires while the trigger is held. Later waves bring more barrels.
    fn fire(
        &self,
        input: &Input,
        director: &Director,
        (mut reload, time): (Local<Duration>, &Time),
        mut spawns: CommandWriter<Spawn<Projectile>>,
    ) {
        *reload = reload.saturating_sub(time.delta());
        if !input.fire || !reload.is_zero() {
            return;
        }
        *reload = RELOAD;
        let spread: &[f32] = match director.wave {
            ..=1 => &[0.0],
            2..=3 => &[-0.04, 0.04],
            4.. => &[-0.1, 0.0, 0.1],
        };
        spawns.extend(spread.iter().map(|&angle| {
            let direction = Vec2::from_angle(angle).rotate(self.aim);
            Spawn(Projectile::new(self.body.position + direction * Self::RADIUS, direction))
        }));
    }

    /// Moves, and runs down the shield.
    fn advance(&mut self, time: &Time) {
        self.body.advance(time);
        self.shield = self.shield.saturating_sub(time.delta());
    }

    /// Slides along the walls.
    fn stay_inside(&mut self) {
        let blocked = self.body.confine(2.0 * Self::RADIUS);
        self.body.velocity = Vec2::select(blocked, Vec2::ZERO, self.body.velocity);
    }

    /// Gives a new game a new ship.
    fn reset(&mut self) {
        *self = Self::default();
    }

    /// Whether enemies pass through it.
    pub fn is_shielded(&self) -> bool {
        self.immortal || !self.shield.is_zero()
    }

    /// Takes a life, and raises the shield for a moment.
    pub fn lose_life(&mut self) {
        self.lives = self.lives.saturating_sub(1);
        self.shield = SHIELD;
    }
}
