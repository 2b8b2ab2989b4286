//! Sparks. They are only for show, so they move once a frame and have random numbers of their own.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::Vec2;
use helios::Local;
use helios::prelude::*;
use helios::save::Save;
use helios::spawn::Pool;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::combat::Explosion;
use super::palette::{self, Rgb};
use super::projectile::Impact;
use super::screen::Screen;
use super::ship::Ship;

helios::plugin! {
    /// Throws sparks from impacts, explosions and the ship's exhaust.
    #[save]
    pub plugin Sparks;
    fn new(seed: u64);
    needs { Ship }
    resources { Particles = Particles::new(seed) }
    events {
        amend Impact => [Particles::spark],
        amend Explosion => [Particles::burst],
    }
    stage animate {
        pass { Particles::update }
        pass(Screen::Running) { Particles::trail_ship }
    }
}

const MAX_PARTICLES: usize = 1024;
const DRAG: f32 = 3.2;
const EXHAUST_PER_SECOND: f32 = 70.0;
const EXHAUST_MIN_SPEED: f32 = 60.0;

/// One spark.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Particle {
    /// Where it is.
    pub position: Vec2,
    /// In arena units a second.
    pub velocity: Vec2,
    /// Its colour.
    pub colour: Rgb,
    /// The seconds until it goes out.
    pub life: f32,
}

/// All sparks.
#[derive(Debug)]
pub struct Particles {
    pool: Pool<Particle>,
    rng: Rng,
}

/// The generator has no `serde`, but its seed is all its state.
impl Save for Particles {
    type Decoded = (Pool<Particle>, u64);

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.pool, self.rng.get_seed()).serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<Self::Decoded, D::Error> {
        Deserialize::deserialize(deserializer)
    }

    fn apply(&mut self, (pool, seed): Self::Decoded) {
        self.pool.apply(pool);
        self.rng.seed(seed);
    }
}

impl Particles {
    /// No sparks yet.
    fn new(seed: u64) -> Self {
        Self { pool: Pool::new(MAX_PARTICLES), rng: Rng::with_seed(seed) }
    }

    /// The sparks that are alight.
    pub fn pool(&self) -> &Pool<Particle> {
        &self.pool
    }

    /// Throws a few sparks back from an impact.
    fn spark(&mut self, Impact { projectile, .. }: &Impact) {
        let (position, velocity) = (projectile.position, projectile.velocity * -0.35);
        self.scatter(4, PI, Particle { position, velocity, colour: palette::GOLD, life: 0.35 });
    }

    /// Throws debris all around an explosion.
    fn burst(&mut self, &Explosion { position, radius, colour, .. }: &Explosion) {
        let velocity = Vec2::X * (340.0 + 10.0 * radius);
        let fastest = Particle { position, velocity, colour, life: 1.0 };
        self.scatter((1.8 * radius) as usize, TAU, fastest);
    }

    /// Leaves exhaust behind the moving ship.
    fn trail_ship(&mut self, ship: &Ship, time: &Time, mut due: Local<f32>) {
        if ship.body.velocity.length() < EXHAUST_MIN_SPEED {
            return;
        }
        *due += EXHAUST_PER_SECOND * time.delta_secs();
        let (position, velocity) = (ship.body.interpolated(time.alpha()), -ship.body.velocity);
        let fastest = Particle { position, velocity, colour: palette::CYAN, life: 0.4 };
        self.scatter(*due as usize, 0.6, fastest);
        *due = due.fract();
    }

    /// Moves, slows and puts out the sparks.
    fn update(&mut self, time: &Time) {
        let seconds = time.delta_secs();
        let slowing = (-DRAG * seconds).exp();
        self.pool.retain(|_, particle| {
            particle.position += particle.velocity * seconds;
            particle.velocity *= slowing;
            particle.life -= seconds;
            particle.life > 0.0
        });
    }

    /// Adds weaker copies of `fastest` across an `arc`, or as many of them as there is room for.
    fn scatter(&mut self, count: usize, arc: f32, fastest: Particle) {
        for _ in 0..count {
            let turn = Vec2::from_angle((self.rng.f32() - 0.5) * arc);
            let velocity = turn.rotate(fastest.velocity) * (0.2 + 0.8 * self.rng.f32());
            let life = fastest.life * (0.5 + 0.5 * self.rng.f32());
            if self.pool.insert(Particle { velocity, life, ..fastest }).is_err() {
                break;
            }
        }
    }
}
