//! The battle's deferred changes to the world.

use super::vector::Vector;
use super::world::{Entity, Id, Kind, World};
use crate::work::{Execute, command_enum};

/// Sets the player's velocity.
pub struct Thrust(pub Vector);

/// Fires a projectile from the player, with this velocity.
pub struct Fire(pub Vector);

/// Spawns an enemy at rest, at this position.
pub struct Spawn(pub Vector);

/// Takes one point of health, and removes an entity that has none left.
pub struct Damage(pub Id);

pub struct Despawn(pub Id);

command_enum!(Command for World { Thrust, Fire, Spawn, Damage, Despawn });

impl Execute for Thrust {
    type Target = World;

    fn execute(self, world: &mut World) {
        world.player().velocity = self.0;
    }
}

impl Execute for Fire {
    type Target = World;

    fn execute(self, world: &mut World) {
        let muzzle = world.player().position;
        world.spawn(Entity::new(Kind::Projectile, muzzle, self.0));
    }
}

impl Execute for Spawn {
    type Target = World;

    fn execute(self, world: &mut World) {
        world.spawn(Entity::new(Kind::Enemy, self.0, Vector::default()));
    }
}

impl Execute for Damage {
    type Target = World;

    fn execute(self, world: &mut World) {
        if let Some(entity) = &mut world.slots[self.0] {
            entity.health -= 1;
            if entity.health == 0 {
                world.despawn(self.0);
            }
        }
    }
}

impl Execute for Despawn {
    type Target = World;

    fn execute(self, world: &mut World) {
        world.despawn(self.0);
    }
}
