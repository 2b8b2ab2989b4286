//! What the ship fires.

use glam::Vec2;
use helios::Param;
use helios::prelude::*;
use helios::spawn::{Despawn, Handle, Pool};

use super::body::Body;
use super::combat::Impact;

/// The size of the projectiles' pool.
pub const MAX_PROJECTILES: usize = 64;

const SPEED: f32 = 960.0;

/// A shot in flight.
#[derive(Clone, Copy, Debug)]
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
pub fn advance(projectiles: &mut Pool<Projectile>, time: &Time) {
    for projectile in projectiles.values_mut() {
        projectile.body.advance(time);
    }
}

/// Ends the projectiles that have reached a wall.
pub fn hit_walls(projectiles: &mut Pool<Projectile>, mut impacts: Impacts) {
    for (handle, Projectile { body }) in projectiles.iter_mut() {
        if body.confine(0.0).any() {
            impacts.push(handle, Impact { projectile: *body, enemy: None });
        }
    }
}
