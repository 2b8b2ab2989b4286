//! Motion within the arena.

use glam::{BVec2, Vec2};
use helios::Time;
use serde::{Deserialize, Serialize};

/// The size of the playing field. The origin is its top left corner.
pub const ARENA: Vec2 = Vec2::new(1280.0, 720.0);

/// The fixed steps in a second.
pub const STEP_RATE: u32 = 60;

/// Something that moves in fixed steps and is drawn between them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body {
    /// Where it is after the latest step.
    pub position: Vec2,
    /// In arena units a second.
    pub velocity: Vec2,
    previous: Vec2,
}

impl Body {
    /// A body that has not moved yet.
    pub fn new(position: Vec2, velocity: Vec2) -> Self {
        Self { position, velocity, previous: position }
    }

    /// Moves by one step.
    pub fn advance(&mut self, time: &Time) {
        self.previous = self.position;
        self.position += self.velocity * time.delta_secs();
    }

    /// Eases the velocity towards `wanted`; a greater `agility` gets there sooner.
    pub fn steer(&mut self, wanted: Vec2, agility: f32, time: &Time) {
        self.velocity = self.velocity.lerp(wanted, (agility * time.delta_secs()).min(1.0));
    }

    /// Keeps `radius` clear of the walls, and returns the axes on which it was heading into one.
    pub fn confine(&mut self, radius: f32) -> BVec2 {
        let inside = self.position.clamp(Vec2::splat(radius), ARENA - radius);
        let outward = (self.position - inside) * self.velocity;
        self.position = inside;
        outward.cmpgt(Vec2::ZERO)
    }

    /// Where to draw it, `alpha` of the way through the latest step.
    pub fn interpolated(&self, alpha: f32) -> Vec2 {
        self.previous.lerp(self.position, alpha)
    }
}
