//! The battle's loop, made of plugins.

use helios::plugin;
use helios::prelude::*;

use super::commands::{Damage, Despawn, Fire, Spawn, Thrust};
use super::grid::{Collision, Grid};
use super::systems::{self, Bot, Spawner};
use super::world::{Scene, World, checksum};
use super::{MAX_ENTITIES, loops};
use crate::work::Execute;
use crate::{Contender, Mode, Simulation, impl_simulation};

plugin! {
    plugin Control;
    fn new(entities: u16);
    needs { World }
    resources { Bot = Bot::new(entities), Spawner }
    commands { Thrust[1], Fire[MAX_ENTITIES], Spawn[MAX_ENTITIES] }
    stage step {
        pass(Mode::Any) { loops::input }
        commit(Structural)
        pass(Mode::Running) { loops::schedule_spawns }
        commit(Structural)
    }
}

plugin! {
    plugin Physics;
    fn new(world: &World);
    needs { World, command Despawn }
    resources { Grid = Grid::new(world) }
    events { pass Collision[MAX_ENTITIES] }
    stage advance { systems::scale, systems::steer, systems::spin, systems::movement }
    stage detect { pass { systems::update_bounds, loops::level_bounds, loops::detect_collisions } }
}

plugin! {
    plugin Combat;
    fn new(world: &World);
    use Physics(world);
    needs { World }
    commands { Damage[MAX_ENTITIES], Despawn[MAX_ENTITIES] }
    stage advance { pass { Physics::advance } }
    stage resolve {
        Physics::detect
        commit
        pass { loops::projectile_reactions, loops::enemy_reactions }
    }
}

plugin! {
    plugin Rendering;
    fn new(entities: u16);
    needs { World }
    resources { Scene = Scene::new(entities) }
    stage step {
        pass {
            systems::compose_transforms,
            systems::sync_scene,
            systems::clear_transforms,
            systems::enable_delayed,
        }
    }
}

gameloop! {
    #[dynamic(Dynamic)]
    struct Static;
    fn new(mode: Mode, entities: u16);
    resources { world: World = World::new(entities) }
    states { Mode = mode }
    use Control(entities);
    use Combat(&world);
    use Rendering(entities);

    pre { Control::step Combat::advance(Mode::Running) }
    main(Mode::Running) { Combat::resolve }
    post(Mode::Any) { Rendering::step }
}

impl_simulation!(Static, Dynamic => |game| {
    checksum(game.resource::<World>(), game.resource::<Scene>())
});

/// Only helios's own two contenders differ from those of the loop in one piece.
#[allow(clippy::match_wildcard_for_single_variants, reason = "a feature adds the peers")]
pub fn build(contender: Contender, mode: Mode, entities: u16) -> Box<dyn Simulation> {
    match contender {
        Contender::Static => Box::new(Static::new(mode, entities)),
        Contender::Dynamic => Box::new(Dynamic::new(mode, entities)),
        _ => super::build(contender, mode, entities),
    }
}
