//! The battle's loop, declared and written by hand.

use helios::prelude::*;

use super::MAX_ENTITIES;
use super::commands::{Command, Damage, Despawn, Fire, Spawn, Thrust};
use super::grid::{self, Collision, Grid};
use super::systems::{self, Bot, Spawner};
use super::world::{Scene, World, checksum};
use crate::work::{Execute, flush, impl_sinks};
use crate::{Mode, Simulation, impl_simulation};

gameloop! {
    #[dynamic(Dynamic)]
    pub struct Static;
    fn new(mode: Mode, entities: u16);

    resources {
        world: World = World::new(entities),
        Grid = Grid::new(&world),
        Scene = Scene::new(entities),
        Bot = Bot::new(entities),
        Spawner,
    }
    states { Mode = mode }
    events { pass Collision[MAX_ENTITIES] }
    commands {
        Thrust[1],
        Fire[MAX_ENTITIES],
        Spawn[MAX_ENTITIES],
        Damage[MAX_ENTITIES],
        Despawn[MAX_ENTITIES],
    }

    pre {
        pass(Mode::Any) { input }
        commit(Structural)
        pass(Mode::Running) { schedule_spawns }
        commit(Structural)
        pass(Mode::Running) { systems::scale, systems::steer, systems::spin, systems::movement }
    }
    main(Mode::Running) {
        pass { systems::update_bounds, level_bounds, detect_collisions }
        commit
        pass { projectile_reactions, enemy_reactions }
    }
    post(Mode::Any) {
        pass {
            systems::compose_transforms,
            systems::sync_scene,
            systems::clear_transforms,
            systems::enable_delayed,
        }
    }
}

impl_simulation!(Static, Dynamic => |game| {
    checksum(game.resource::<World>(), game.resource::<Scene>())
});

type Controls<'a> = (CommandWriter<'a, Thrust>, CommandWriter<'a, Fire>);
type Reactions<'a> = (CommandWriter<'a, Damage>, CommandWriter<'a, Despawn>);

impl_sinks!(Controls<'_> { 0: Thrust, 1: Fire });
impl_sinks!(Reactions<'_> { 0: Damage, 1: Despawn });

pub fn input(bot: &mut Bot, mut controls: Controls) {
    systems::input(bot, &mut controls);
}

pub fn schedule_spawns(world: &World, spawner: &mut Spawner, mut spawns: CommandWriter<Spawn>) {
    systems::schedule_spawns(world, spawner, &mut spawns);
}

pub fn level_bounds(world: &mut World, mut despawns: CommandWriter<Despawn>) {
    systems::level_bounds(world, &mut despawns);
}

pub fn detect_collisions(world: &World, grid: &mut Grid, mut collisions: EventWriter<Collision>) {
    grid::detect_collisions(world, grid, &mut collisions);
}

pub fn projectile_reactions(collisions: EventReader<Collision>, mut reactions: Reactions) {
    systems::projectile_reactions(collisions, &mut reactions);
}

pub fn enemy_reactions(collisions: EventReader<Collision>, mut reactions: Reactions) {
    systems::enemy_reactions(collisions, &mut reactions);
}

pub struct HandWritten {
    mode: Mode,
    world: World,
    grid: Grid,
    scene: Scene,
    bot: Bot,
    spawner: Spawner,
    collisions: Vec<Collision>,
    queue: Vec<Command>,
}

impl HandWritten {
    pub fn new(mode: Mode, entities: u16) -> Self {
        let world = World::new(entities);
        Self {
            mode,
            grid: Grid::new(&world),
            world,
            scene: Scene::new(entities),
            bot: Bot::new(entities),
            spawner: Spawner::default(),
            collisions: Vec::with_capacity(MAX_ENTITIES),
            queue: Vec::with_capacity(MAX_ENTITIES),
        }
    }
}

impl Simulation for HandWritten {
    fn frame(&mut self, _: Duration) {
        let Self { mode, world, grid, scene, bot, spawner, collisions, queue } = self;

        systems::input(bot, queue);
        flush(queue, world);

        if let Mode::Running = mode {
            systems::schedule_spawns(world, spawner, queue);
            flush(queue, world);
            systems::scale(world);
            systems::steer(world);
            systems::spin(world);
            systems::movement(world);

            systems::update_bounds(world);
            systems::level_bounds(world, queue);
            collisions.clear();
            grid::detect_collisions(world, grid, collisions);
            systems::projectile_reactions(&*collisions, queue);
            systems::enemy_reactions(&*collisions, queue);
            flush(queue, world);
        }

        systems::compose_transforms(world);
        systems::sync_scene(world, scene);
        systems::clear_transforms(world);
        systems::enable_delayed(world);
    }

    fn checksum(&self) -> u64 {
        checksum(&self.world, &self.scene)
    }
}
