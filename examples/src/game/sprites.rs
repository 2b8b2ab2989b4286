//! The picture of the world between two fixed steps.

use glam::Vec2;
use helios::prelude::*;
use helios::save::Save;
use helios::spawn::Pool;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::body::STEP_RATE;
use super::enemy::{Enemy, Kind, MAX_ENEMIES};
use super::palette::{self, Rgb};
use super::projectile::{MAX_PROJECTILES, Projectile};
use super::screen::Screen;
use super::ship::Ship;

helios::plugin! {
    /// Lists what to draw.
    pub plugin Picture;
    needs { Pool<Enemy>, Pool<Projectile>, Ship, state Screen }
    resources { Sprites }
    stage compose { pass { Sprites::compose } }
}

/// What a [`Sprite`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// The ship.
    Ship,
    /// A circle: the shield, or the mark of an enemy that is warping in.
    Ring,
    /// A projectile.
    Projectile,
    /// An enemy.
    Enemy(Kind),
}

/// One thing to draw.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sprite {
    /// What.
    pub shape: Shape,
    /// Where.
    pub position: Vec2,
    /// The way that it faces, in radians.
    pub angle: f32,
    /// Its size.
    pub radius: f32,
    /// Its colour.
    pub colour: Rgb,
    /// From zero, unseen, to one.
    pub opacity: f32,
}

impl Sprite {
    /// An opaque sprite.
    pub fn new(shape: Shape, position: Vec2, angle: f32, radius: f32, colour: Rgb) -> Self {
        Self { shape, position, angle, radius, colour, opacity: 1.0 }
    }
}

/// What to draw in this frame, from back to front.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sprites(Vec<Sprite>);

impl Default for Sprites {
    fn default() -> Self {
        Self(Vec::with_capacity(2 * MAX_ENEMIES + MAX_PROJECTILES + 2))
    }
}

/// With `serde` alone, a load would give up the memory that keeps `update` from allocating.
impl Save for Sprites {
    type Decoded = Self;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<Self::Decoded, D::Error> {
        Self::deserialize(deserializer)
    }

    fn apply(&mut self, saved: Self) {
        self.0.clone_from(&saved.0);
    }
}

impl Sprites {
    /// The sprites.
    pub fn all(&self) -> &[Sprite] {
        &self.0
    }

    /// Places everything between its last two steps, so that motion is smooth at any frame rate.
    fn compose(
        &mut self,
        (ship, enemies, projectiles): (&Ship, &Pool<Enemy>, &Pool<Projectile>),
        screen: &Screen,
        time: &Time,
    ) {
        self.0.clear();
        for enemy in enemies.values().iter().filter(|enemy| enemy.presence > 0.0) {
            self.add_enemy(enemy, time.alpha());
        }
        self.0.extend(projectiles.values().iter().map(|Projectile { body }| {
            let (position, angle) = (body.interpolated(time.alpha()), body.velocity.to_angle());
            Sprite::new(Shape::Projectile, position, angle, 9.0, palette::GOLD)
        }));
        if matches!(screen, Screen::Running | Screen::Paused) {
            self.add_ship(ship, time.alpha());
        }
    }

    fn add_enemy(&mut self, enemy: &Enemy, alpha: f32) {
        let traits = enemy.kind.traits();
        let position = enemy.body.interpolated(alpha);
        let spin = enemy.phase + Enemy::SPIN * alpha / STEP_RATE as f32;
        let angle = match enemy.kind {
            Kind::Seeker | Kind::Shard => enemy.body.velocity.to_angle(),
            Kind::Drifter | Kind::Weaver => spin,
            Kind::Brute => spin / 4.0,
        };
        let colour = if enemy.flash > 0.0 { palette::WHITE } else { traits.colour };
        let radius = traits.radius * enemy.presence;
        let sprite = Sprite::new(Shape::Enemy(enemy.kind), position, angle, radius, colour);
        self.0.push(Sprite { opacity: enemy.presence, ..sprite });
        if !enemy.is_active() {
            let radius = traits.radius + 40.0 * (1.0 - enemy.presence);
            self.0.push(Sprite { shape: Shape::Ring, radius, opacity: 0.5, ..sprite });
        }
    }

    fn add_ship(&mut self, ship: &Ship, alpha: f32) {
        let position = ship.body.interpolated(alpha);
        let sprite = Sprite::new(Shape::Ship, position, ship.aim.to_angle(), 19.0, palette::CYAN);
        self.0.push(sprite);
        if ship.is_shielded() {
            let opacity = 0.6 + 0.4 * (14.0 * ship.shield.as_secs_f32()).sin();
            self.0.push(Sprite { shape: Shape::Ring, radius: 30.0, opacity, ..sprite });
        }
    }
}
