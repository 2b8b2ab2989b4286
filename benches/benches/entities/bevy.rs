//! The same on `bevy_ecs`, with its own storage, `Commands` and executors.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{MultiThreadedExecutor, SingleThreadedExecutor};
use helios_benches::Simulation;

use crate::work::{self, Heat, Life, Pos, Seed, Vel};

fn fly(mut bodies: Query<(&mut Pos, &Vel)>) {
    bodies.iter_mut().for_each(|(mut pos, vel)| work::fly(&mut pos, vel));
}

fn warm(mut bodies: Query<(&mut Heat, &Vel)>) {
    bodies.iter_mut().for_each(|(mut heat, vel)| work::warm(&mut heat, vel));
}

fn age(mut bodies: Query<(Entity, &mut Life, &Seed)>, mut commands: Commands) {
    bodies.iter_mut().for_each(|(entity, mut life, seed)| {
        if let Some(heir) = work::age(&mut life, seed) {
            commands.entity(entity).despawn();
            commands.spawn(heir);
        }
    });
}

pub struct Bevy(World, Schedule);

impl Bevy {
    pub fn flight(count: u32) -> Self {
        let mut bevy = Self::empty(count);
        bevy.1.set_executor(SingleThreadedExecutor::new()).add_systems(fly);
        bevy
    }

    pub fn serial(count: u32) -> Self {
        let mut bevy = Self::empty(count);
        bevy.1.set_executor(SingleThreadedExecutor::new()).add_systems((fly, warm, age));
        bevy
    }

    pub fn parallel(count: u32) -> Self {
        let mut bevy = Self::empty(count);
        bevy.1.set_executor(MultiThreadedExecutor::new()).add_systems((fly, warm, age));
        bevy
    }

    fn empty(count: u32) -> Self {
        let mut world = World::new();
        world.spawn_batch(work::population(count));
        Self(world, Schedule::default())
    }
}

impl Simulation for Bevy {
    fn frame(&mut self, _: Duration) {
        self.1.run(&mut self.0);
        // An `App` does this in each frame. Without it the log of removed components only grows.
        self.0.clear_trackers();
    }

    fn checksum(&self) -> u64 {
        let mut rows = self.0.try_query::<(&Pos, &Heat, &Life)>().expect("they have been spawned");
        work::checksum(rows.iter(&self.0))
    }
}
