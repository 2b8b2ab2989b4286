//! The same on hecs, with no loop around it.

use std::time::Duration;

use hecs::{Entity, World};
use helios_benches::Simulation;

use crate::work::{self, Body, Heat, Life, Pos, Seed, Vel};

pub fn world(count: u32) -> World {
    let mut world = World::new();
    world.spawn_batch(work::population(count));
    world
}

pub fn checksum(world: &World) -> u64 {
    work::checksum(world.query::<(&Pos, &Heat, &Life)>().iter())
}

/// `query_mut` is the quickest that hecs has: it takes no locks.
fn fly(world: &mut World) {
    world.query_mut::<(&mut Pos, &Vel)>().into_iter().for_each(|(pos, vel)| work::fly(pos, vel));
}

pub struct Flight(pub World);

impl Simulation for Flight {
    fn frame(&mut self, _: Duration) {
        fly(&mut self.0);
    }

    fn checksum(&self) -> u64 {
        checksum(&self.0)
    }
}

/// `query` takes the same locks as a `Query`, which lets it share the world with other threads.
pub struct SharedFlight(pub World);

impl Simulation for SharedFlight {
    fn frame(&mut self, _: Duration) {
        self.0.query::<(&mut Pos, &Vel)>().iter().for_each(|(pos, vel)| work::fly(pos, vel));
    }

    fn checksum(&self) -> u64 {
        checksum(&self.0)
    }
}

pub struct Frame(pub World, pub Vec<(Entity, Body)>);

impl Simulation for Frame {
    fn frame(&mut self, _: Duration) {
        let Self(world, heirs) = self;
        fly(world);
        world
            .query_mut::<(&mut Heat, &Vel)>()
            .into_iter()
            .for_each(|(heat, vel)| work::warm(heat, vel));
        world.query_mut::<(Entity, &mut Life, &Seed)>().into_iter().for_each(
            |(entity, life, seed)| {
                if let Some(heir) = work::age(life, seed) {
                    heirs.push((entity, heir));
                }
            },
        );
        for (entity, heir) in heirs.drain(..) {
            world.despawn(entity).expect("it was just seen");
            world.spawn(heir);
        }
    }

    fn checksum(&self) -> u64 {
        checksum(&self.0)
    }
}
