//! What the ship fires.

use glam::Vec2;
use helios::Param;
use helios::prelude::*;
use helios::spawn::{Despawn, Handle, Pool, Spawning};
use serde::{Deserialize, Serialize};

use super::body::Body;
use super::enemy::Enemy;

helios::plugin! {
    /// Keeps the projectiles, and flies them as far as the walls.
    pub plugin Projectiles;
    use Spawning<Projectile, MAX_PROJECTILES> as ProjectilePool;
    events { immediate Impact[64, drop] }
    // In one step, a projectile can hit both a wall and an enemy.
    commands { amend Despawn<Handle<Projectile>>[2 * MAX_PROJECTILES] }
    stage advance fixed { pass { advance, hit_walls } }
    stage clear { Pool::<Projectile>::clear }
}

/// The size of the projectiles' pool.
pub const MAX_PROJECTILES: usize = 64;

const SPEED: f32 = 960.0;

/// A shot in flight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Projectile {
    /// Its motion.
    pub body: Body,
}

impl Projectile {
    /// Its reach.
    pub const RADIUS: f32 = 6.0;

    /// A shot from `position`, along a `direction` of length one.
    pub fn new(position: Vec2, direction: Vec2) -> Self {
        Self { body: Body::new(position, direction * SPEED) }
    }
}

/// A projectile has ended.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Impact {
    /// Where it was, and where it was going.
    pub projectile: Body,
    /// What it hit, unless that was a wall.
    pub enemy: Option<Handle<Enemy>>,
}

/// The way to end a projectile, which is never removed without an [`Impact`].
#[derive(Param)]
pub struct Impacts<'w>(CommandWriter<'w, Despawn<Handle<Projectile>>>, EventWriter<'w, Impact>);

impl Impacts<'_> {
    /// Ends the projectile.
    pub fn push(&mut self, projectile: Handle<Projectile>, impact: Impact) {
        self.0.push(Despawn(projectile));
        self.1.push(impact);
    }
}

/// Moves every projectile.
fn advance(projectiles: &mut Pool<Projectile>, time: &Time) {
    for projectile in projectiles.values_mut() {
        projectile.body.advance(time);
    }
}

/// Ends the projectiles that have reached a wall.
fn hit_walls(projectiles: &mut Pool<Projectile>, mut impacts: Impacts) {
    for (handle, Projectile { body }) in projectiles.iter_mut() {
        if body.confine(0.0).any() {
            impacts.push(handle, Impact { projectile: *body, enemy: None });
        }
    }
}
