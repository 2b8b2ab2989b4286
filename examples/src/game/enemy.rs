//! The kinds of enemy, and how each moves.

use std::f32::consts::TAU;

use glam::Vec2;
use helios::prelude::*;
use helios::spawn::{Pool, Spawning};
use serde::{Deserialize, Serialize};

use super::body::Body;
use super::collision::Crowded;
use super::palette::{self, Rgb};
use super::projectile::Impact;
use super::ship::Ship;
use super::waves::Director;

helios::plugin! {
    /// Keeps the enemies, and moves them.
    pub plugin Enemies;
    use Spawning<Enemy, MAX_ENEMIES> as EnemyPool;
    needs { Director, Ship, event Crowded }
    events { amend Impact => [flash] }
    stage advance fixed { pass { warp_in, steer, advance, bounce } }
    stage jostle fixed { pass { jostle } }
    stage clear { Pool::<Enemy>::clear }
}

/// The size of the enemies' pool.
pub const MAX_ENEMIES: usize = 192;

const WARP_SECONDS: f32 = 0.9;
const JOSTLE_SPEED: f32 = 110.0;
const FLASH_SECONDS: f32 = 0.08;

/// What sort of enemy one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Ignores the ship, and bounces off the walls.
    Drifter,
    /// Heads straight for the ship.
    Seeker,
    /// Closes in fast, in wide curves.
    Weaver,
    /// Slow and tough, and bursts into shards.
    Brute,
    /// What is left of a brute.
    Shard,
}

/// What all enemies of a [`Kind`] have in common.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    /// Its name on the title screen and in the console.
    pub name: &'static str,
    /// Its colour.
    pub colour: Rgb,
    /// Its size.
    pub radius: f32,
    /// The points for shooting it down.
    pub bounty: u32,
    health: u32,
    speed: f32,
    /// How quickly it turns towards the ship.
    agility: f32,
    /// How far it swings from the straight line, in radians.
    sway: f32,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 5] =
        [Self::Drifter, Self::Seeker, Self::Weaver, Self::Brute, Self::Shard];

    /// This kind's numbers.
    pub const fn traits(self) -> Traits {
        let (name, colour, radius, bounty, health, speed, agility, sway) = match self {
            Self::Drifter => ("drifter", palette::VIOLET, 18.0, 25, 2, 95.0, 0.0, 0.0),
            Self::Seeker => ("seeker", palette::PINK, 16.0, 50, 1, 135.0, 2.5, 0.3),
            Self::Weaver => ("weaver", palette::GREEN, 15.0, 100, 1, 215.0, 4.0, 1.2),
            Self::Brute => ("brute", palette::ORANGE, 36.0, 400, 14, 60.0, 1.0, 0.0),
            Self::Shard => ("shard", palette::ORANGE, 10.0, 30, 1, 230.0, 1.4, 0.5),
        };
        Traits { name, colour, radius, bounty, health, speed, agility, sway }
    }
}

/// One enemy.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enemy {
    /// Its sort.
    pub kind: Kind,
    /// Its motion.
    pub body: Body,
    /// The hits that it can still take.
    pub health: u32,
    /// Rises to one as it warps in, and shows from zero. Until then it neither moves nor collides.
    pub presence: f32,
    /// The seconds for which it still shows a hit.
    pub flash: f32,
    /// An angle that grows with time, by which it spins and sways.
    pub phase: f32,
}

impl Enemy {
    /// How fast [`phase`](Self::phase) grows, in radians a second.
    pub const SPIN: f32 = 3.0;

    /// An enemy about to warp in. `turn`, a fraction of a circle, is the way that it sets off.
    pub fn new(kind: Kind, position: Vec2, turn: f32) -> Self {
        let Traits { health, speed, .. } = kind.traits();
        let phase = turn * TAU;
        let body = Body::new(position, Vec2::from_angle(phase) * speed);
        Self { kind, body, health, presence: 0.0, flash: 0.0, phase }
    }

    /// Whether it has finished warping in.
    pub fn is_active(&self) -> bool {
        self.presence >= 1.0
    }
}

/// Lets new enemies grow into the arena, so that none appears on top of the ship unannounced.
fn warp_in(enemies: &mut Pool<Enemy>, time: &Time) {
    let growth = time.delta_secs() / WARP_SECONDS;
    for enemy in enemies.values_mut() {
        enemy.presence = (enemy.presence + growth).min(1.0);
    }
}

/// Turns the hunters towards the ship. They get faster with each wave.
fn steer(enemies: &mut Pool<Enemy>, ship: &Ship, director: &Director, time: &Time) {
    let haste = 1.0 + 0.05 * director.wave as f32;
    for enemy in enemies.values_mut() {
        let Traits { speed, agility, sway, .. } = enemy.kind.traits();
        let to_ship = (ship.body.position - enemy.body.position).normalize_or_zero();
        let heading = Vec2::from_angle(sway * enemy.phase.sin()).rotate(to_ship);
        enemy.body.steer(heading * speed * haste, agility, time);
    }
}

/// Moves and spins every enemy.
fn advance(enemies: &mut Pool<Enemy>, time: &Time) {
    let seconds = time.delta_secs();
    for enemy in enemies.values_mut() {
        enemy.phase += Enemy::SPIN * seconds;
        enemy.flash = (enemy.flash - seconds).max(0.0);
        if enemy.is_active() {
            enemy.body.advance(time);
        }
    }
}

/// Bounces enemies off the walls.
fn bounce(enemies: &mut Pool<Enemy>) {
    for Enemy { body, kind, .. } in enemies.values_mut() {
        let blocked = body.confine(kind.traits().radius);
        body.velocity = Vec2::select(blocked, -body.velocity, body.velocity);
    }
}

/// Eases overlapping enemies apart, or all that hunt the ship would merge into one blot.
fn jostle(crowding: EventReader<Crowded>, enemies: &mut Pool<Enemy>, time: &Time) {
    for Crowded { enemy, away } in crowding {
        if let Some(enemy) = enemies.get_mut(*enemy) {
            enemy.body.position += away.normalize_or_zero() * JOSTLE_SPEED * time.delta_secs();
        }
    }
}

/// Lights up an enemy that has survived a hit. The handle of one that has not is stale by now.
fn flash(impact: &Impact, enemies: &mut Pool<Enemy>) {
    if let Some(enemy) = impact.enemy.and_then(|handle| enemies.get_mut(handle)) {
        enemy.flash = FLASH_SECONDS;
    }
}
