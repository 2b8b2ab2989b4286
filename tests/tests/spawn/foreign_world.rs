//! Neither the trait nor the world belongs to this crate. The entity type does, and that is enough.

use hecs::{Entity, World};
use helios::Full;
use helios::prelude::*;
use helios::spawn::{
    Amount, Condition, Despawn, PlanConfirmed, Profile, Rule, RuleId, ScheduledPlan, Scheduler,
    SpawnManager, SpawnSystem, SpawnTarget,
};

const BUDGET: usize = 3;

struct Hive([f32; 2]);
struct Bee([f32; 2]);

impl SpawnTarget<Bee> for World {
    type Handle = Entity;

    fn free_slots(&self) -> usize {
        BUDGET - self.query::<&Bee>().iter().len()
    }

    fn spawn(&mut self, bee: Bee) -> Result<Entity, Full<Bee>> {
        Ok(World::spawn(self, (bee,)))
    }

    fn despawn(&mut self, entity: Entity) {
        World::despawn(self, entity).ok();
    }
}

fn at_the_hive(world: &World) -> Profile<Bee> {
    let hive = world.query::<&Hive>().iter().next().unwrap().0;
    Profile::at_emitter(hive, |site| Bee(site.position.xy()))
}

type Keeper = SpawnSystem<Bee, World, World>;
type Manager = SpawnManager<Bee, World>;

fn keeper() -> Keeper {
    let refill = Rule::new(RuleId(0), Condition::all([]), Amount::all_free(), at_the_hive);
    Keeper::new(0, [Scheduler::all([refill])])
}

gameloop! {
    resources { World }
    events { frame PlanConfirmed<Bee>[1, hold] }
    commands {
        ScheduledPlan<Bee>[1] => Manager::plan,
        extern Despawn<Entity>[2] => Manager::despawn,
    }
    managers { Manager = Manager::new(3) }
    main { pass { Keeper = keeper() } }
}

fn bees(world: &World) -> Vec<(Entity, [f32; 2])> {
    world.query::<(Entity, &Bee)>().iter().map(|(entity, bee)| (entity, bee.0)).collect()
}

#[test]
fn a_hecs_world_is_both_target_and_context() {
    let mut game = GameLoop::new();
    game.resource_mut::<World>().spawn((Hive([3.0, 4.0]),));
    game.update(Duration::ZERO);
    let (entities, places): (Vec<_>, Vec<_>) = game.run(bees).into_iter().unzip();
    assert_eq!(places, [[3.0, 4.0]; BUDGET]);

    game.submit(Despawn(entities[0])).unwrap();
    game.submit(Despawn(entities[0])).unwrap();
    game.update(Duration::ZERO);
    assert_eq!(game.run(bees).len(), BUDGET - 1);

    game.update(Duration::ZERO);
    assert_eq!(game.run(bees).len(), BUDGET);
    assert!(!game.resource::<World>().contains(entities[0]));
}
