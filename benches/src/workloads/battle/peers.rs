//! The battle's loop on the peers.

use bevy_ecs::schedule::ApplyDeferred;
use bevy_ecs::system::Commands;

use super::MAX_ENTITIES;
use super::commands::Command;
use super::grid::{Collision, Grid, detect_collisions};
use super::systems::{self, Bot, Spawner};
use super::world::{Scene, World, checksum};
use crate::peers::{Bevy, Gate, Peer, Read, Reader, Write, Writer};
use crate::work::flush;
use crate::{Mode, Simulation};

fn with_resources<P: Peer>(mode: Mode, entities: u16) -> P {
    let mut peer = P::new(mode);
    let world = World::new(entities);
    peer.insert(Grid::new(&world));
    peer.insert(world);
    peer.insert(Scene::new(entities));
    peer.insert(Bot::new(entities));
    peer.insert(Spawner::default());
    peer
}

fn add_motion(peer: &mut impl Peer) {
    peer.add_mut(systems::scale);
    peer.add_mut(systems::steer);
    peer.add_mut(systems::spin);
    peer.add_mut(systems::movement);
    peer.add_mut(systems::update_bounds);
}

fn finish_with_post(mut peer: impl Peer) -> Box<dyn Simulation> {
    peer.add_mut(systems::compose_transforms);
    peer.add_ref_mut(systems::sync_scene);
    peer.add_mut(systems::clear_transforms);
    peer.add_mut(systems::enable_delayed);
    peer.end_pass(Gate::Always);
    peer.finish(|peer| peer.read(|world| peer.read(|scene| checksum(world, scene))))
}

pub fn bevy(mode: Mode, entities: u16) -> Box<dyn Simulation> {
    let mut peer: Bevy = with_resources(mode, entities);
    peer.register::<Collision>();

    peer.add(|mut bot: Write<Bot>, mut queue: Commands| systems::input(&mut bot, &mut queue));
    peer.add(ApplyDeferred);
    peer.end_pass(Gate::Always);

    peer.add(|world: Read<World>, mut spawner: Write<Spawner>, mut queue: Commands| {
        systems::schedule_spawns(&world, &mut spawner, &mut queue);
    });
    peer.add(ApplyDeferred);
    add_motion(&mut peer);
    peer.add(|mut world: Write<World>, mut queue: Commands| {
        systems::level_bounds(&mut world, &mut queue);
    });
    peer.add(|world: Read<World>, mut grid: Write<Grid>, mut collisions: Writer<Collision>| {
        detect_collisions(&world, &mut grid, &mut collisions);
    });
    peer.add(|mut collisions: Reader<Collision>, mut queue: Commands| {
        systems::projectile_reactions(collisions.read().map(|hit| &hit.0), &mut queue);
    });
    peer.add(|mut collisions: Reader<Collision>, mut queue: Commands| {
        systems::enemy_reactions(collisions.read().map(|hit| &hit.0), &mut queue);
    });
    peer.add(ApplyDeferred);
    peer.end_pass(Gate::Running);

    finish_with_post(peer)
}

pub fn with_vecs<P: Peer>(mode: Mode, entities: u16) -> Box<dyn Simulation> {
    type Queue = Vec<Command>;
    type Collisions = Vec<Collision>;

    let mut peer: P = with_resources(mode, entities);
    peer.insert(Queue::with_capacity(MAX_ENTITIES));
    peer.insert(Collisions::with_capacity(MAX_ENTITIES));

    peer.add_mut_mut(systems::input::<Queue>);
    peer.add_mut_mut(flush::<Command>);
    peer.end_pass(Gate::Always);

    peer.add_ref_mut_mut(|world, spawner, queue: &mut Queue| {
        systems::schedule_spawns(world, spawner, queue);
    });
    peer.add_mut_mut(flush::<Command>);
    add_motion(&mut peer);
    peer.add_mut_mut(|world, queue: &mut Queue| systems::level_bounds(world, queue));
    peer.add_ref_mut_mut(|world, grid, collisions: &mut Collisions| {
        collisions.clear();
        detect_collisions(world, grid, collisions);
    });
    peer.add_ref_mut(|collisions: &Collisions, queue: &mut Queue| {
        systems::projectile_reactions(collisions, queue);
    });
    peer.add_ref_mut(|collisions: &Collisions, queue: &mut Queue| {
        systems::enemy_reactions(collisions, queue);
    });
    peer.add_mut_mut(flush::<Command>);
    peer.end_pass(Gate::Running);

    finish_with_post(peer)
}
