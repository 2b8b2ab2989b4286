//! The battle's work, in the order of a frame.

use super::commands::{Damage, Despawn, Fire, Spawn, Thrust};
use super::grid::Collision;
use super::vector::Vector;
use super::world::{Kind, PLAYER, RADIUS, Scene, Transform, World};
use crate::work::{Seed, Sink};

const PLAYER_SPEED: f32 = 0.25;
const ENEMY_SPEED: f32 = 0.02;
const PROJECTILE_SPEED: f32 = 0.5;
const SPIN: Vector = Vector::new(0.995_004_2, 0.099_833_42);

/// A point with both coordinates in `-1..1`.
fn random_point(seed: &mut Seed) -> Vector {
    let mut coordinate = || {
        seed.advance();
        f32::from((seed.0 >> 16) as u16) / 32_768.0 - 1.0
    };
    Vector::new(coordinate(), coordinate())
}

/// Plays both sticks at random.
pub struct Bot {
    seed: Seed,
    shots_a_frame: u16,
}

impl Bot {
    pub fn new(entities: u16) -> Self {
        Self { seed: Seed(7), shots_a_frame: entities.div_ceil(250) }
    }
}

pub struct Spawner(Seed);

impl Default for Spawner {
    fn default() -> Self {
        Self(Seed(11))
    }
}

pub fn input<Q: Sink<Thrust> + Sink<Fire>>(bot: &mut Bot, queue: &mut Q) {
    queue.put(Thrust(random_point(&mut bot.seed) * PLAYER_SPEED));
    for _ in 0..bot.shots_a_frame {
        queue.put(Fire(random_point(&mut bot.seed).normalized() * PROJECTILE_SPEED));
    }
}

/// Replaces every enemy that died, which keeps the cost of a frame steady.
pub fn schedule_spawns(world: &World, spawner: &mut Spawner, queue: &mut impl Sink<Spawn>) {
    for _ in 0..world.room_for(Kind::Enemy) {
        queue.put(Spawn(random_point(&mut spawner.0) * world.half_width));
    }
}

pub fn scale(world: &mut World) {
    for (_, enemy) in world.iter_mut().filter(|(_, entity)| entity.kind == Kind::Enemy) {
        enemy.scale = (enemy.scale + 0.125).min(1.0);
    }
}

pub fn steer(world: &mut World) {
    let target = world.player().position;
    for (_, enemy) in world.iter_mut().filter(|(_, entity)| entity.kind == Kind::Enemy) {
        enemy.velocity = (target - enemy.position).normalized() * ENEMY_SPEED;
    }
}

pub fn spin(world: &mut World) {
    for (_, enemy) in world.iter_mut().filter(|(_, entity)| entity.kind == Kind::Enemy) {
        enemy.rotation = enemy.rotation.rotated(SPIN);
    }
}

pub fn movement(world: &mut World) {
    for (_, entity) in world.iter_mut() {
        entity.position = entity.position + entity.velocity;
        entity.has_moved = true;
    }
}

pub fn update_bounds(world: &mut World) {
    for (_, entity) in world.iter_mut() {
        entity.bounds = RADIUS * entity.scale;
    }
}

/// Stops ships at the edge of the level, and removes projectiles that cross it.
pub fn level_bounds(world: &mut World, queue: &mut impl Sink<Despawn>) {
    let edge = world.half_width;
    for (id, entity) in world.iter_mut() {
        let Vector { x, y } = entity.position;
        if x.abs() > edge || y.abs() > edge {
            entity.position = Vector::new(x.clamp(-edge, edge), y.clamp(-edge, edge));
            if entity.kind == Kind::Projectile {
                queue.put(Despawn(id));
            }
        }
    }
}

pub fn projectile_reactions<'a, Q: Sink<Damage> + Sink<Despawn>>(
    collisions: impl IntoIterator<Item = &'a Collision>,
    queue: &mut Q,
) {
    for hit in collisions.into_iter().filter(|collision| collision.other != PLAYER) {
        queue.put(Damage(hit.enemy));
        queue.put(Despawn(hit.other));
    }
}

pub fn enemy_reactions<'a, Q: Sink<Damage> + Sink<Despawn>>(
    collisions: impl IntoIterator<Item = &'a Collision>,
    queue: &mut Q,
) {
    for ram in collisions.into_iter().filter(|collision| collision.other == PLAYER) {
        queue.put(Damage(PLAYER));
        queue.put(Despawn(ram.enemy));
    }
}

pub fn compose_transforms(world: &mut World) {
    for (_, entity) in world.iter_mut().filter(|(_, entity)| entity.has_moved) {
        entity.transform =
            Transform { axis: entity.rotation * entity.scale, origin: entity.position };
    }
}

pub fn sync_scene(world: &World, scene: &mut Scene) {
    scene.0.clear();
    scene.0.extend(world.iter().map(|(id, entity)| (id, entity.transform)));
}

pub fn clear_transforms(world: &mut World) {
    for (_, entity) in world.iter_mut() {
        entity.has_moved = false;
    }
}

pub fn enable_delayed(world: &mut World) {
    for (_, entity) in world.iter_mut() {
        entity.delay = entity.delay.saturating_sub(1);
    }
}
