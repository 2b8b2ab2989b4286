//! The battle's entities, and the scene that a renderer would draw.

use super::vector::Vector;
use crate::work::Digest;

/// A slot of the world. No id outlives the flush after it was taken, so it needs no generation.
pub type Id = usize;

pub const PLAYER: Id = 0;

/// The radius of an entity at full scale.
pub const RADIUS: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Player,
    Enemy,
    Projectile,
}

/// What a renderer needs of an entity: its first axis, rotated and scaled, and its origin.
#[derive(Clone, Copy, Default)]
pub struct Transform {
    pub axis: Vector,
    pub origin: Vector,
}

#[derive(Clone)]
pub struct Entity {
    pub kind: Kind,
    pub position: Vector,
    /// In units a frame.
    pub velocity: Vector,
    pub rotation: Vector,
    pub scale: f32,
    /// The radius of the bounding circle.
    pub bounds: f32,
    pub health: i32,
    /// The frames until it can collide.
    pub delay: u8,
    pub transform: Transform,
    pub has_moved: bool,
}

impl Entity {
    pub fn new(kind: Kind, position: Vector, velocity: Vector) -> Self {
        let (scale, health, delay) = match kind {
            Kind::Player => (1.0, i32::MAX, 0),
            Kind::Enemy => (0.25, 2, 4),
            Kind::Projectile => (0.5, 1, 0),
        };
        Self {
            kind,
            position,
            velocity,
            rotation: Vector::RIGHT,
            scale,
            bounds: 0.0,
            health,
            delay,
            transform: Transform::default(),
            has_moved: false,
        }
    }
}

/// A fixed number of slots, nine in ten for enemies, in a square level around the origin.
pub struct World {
    pub slots: Vec<Option<Entity>>,
    free: Vec<Id>,
    /// How many more of each kind may spawn, indexed by [`Kind`].
    room: [usize; 3],
    pub half_width: f32,
}

impl World {
    pub fn new(entities: u16) -> Self {
        let slots = usize::from(entities);
        let projectiles = slots / 10;
        let mut world = Self {
            slots: vec![None; slots],
            free: (0..slots).rev().collect(),
            room: [1, slots - projectiles - 1, projectiles],
            // The density is the same at every size.
            half_width: f32::from(entities).sqrt() * 2.0,
        };
        world.spawn(Entity::new(Kind::Player, Vector::default(), Vector::default()));
        world
    }

    pub fn room_for(&self, kind: Kind) -> usize {
        self.room[kind as usize]
    }

    /// Does nothing if there is no room for the entity's kind.
    pub fn spawn(&mut self, entity: Entity) {
        if self.room_for(entity.kind) > 0 {
            self.room[entity.kind as usize] -= 1;
            let id = self.free.pop().expect("the kinds' shares add up to the slots");
            self.slots[id] = Some(entity);
        }
    }

    /// Does nothing if the entity is gone already.
    pub fn despawn(&mut self, id: Id) {
        if let Some(entity) = self.slots[id].take() {
            self.room[entity.kind as usize] += 1;
            self.free.push(id);
        }
    }

    pub fn player(&mut self) -> &mut Entity {
        self.slots[PLAYER].as_mut().expect("the player never dies")
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Entity)> {
        self.slots.iter().enumerate().filter_map(|(id, slot)| Some((id, slot.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id, &mut Entity)> {
        self.slots.iter_mut().enumerate().filter_map(|(id, slot)| Some((id, slot.as_mut()?)))
    }
}

/// The transforms of everything alive, as of the latest `post` phase.
pub struct Scene(pub Vec<(Id, Transform)>);

impl Scene {
    pub fn new(entities: u16) -> Self {
        Self(Vec::with_capacity(entities.into()))
    }
}

pub fn checksum(world: &World, scene: &Scene) -> u64 {
    let entities = world.iter().flat_map(|(_, entity)| {
        let health = entity.health.unsigned_abs().into();
        [entity.velocity.to_bits(), health, entity.delay.into(), entity.has_moved.into()]
    });
    let nodes = scene.0.iter().flat_map(|(id, Transform { axis, origin })| {
        [*id as u64, axis.to_bits(), origin.to_bits()]
    });
    Digest::of(entities.chain(nodes))
}
