use std::sync::Arc;

use helios::hecs::{Edits, Entity, Query, World};
use helios::prelude::*;
use helios::testing::PendingEdits;
use helios_tests::panics::panic_of;

use crate::{Frozen, Name, Pos, TICK, Vel, both};

#[test]
fn edits_wait_for_a_flush_of_commands() {
    fn note(mut all: Query<&Pos>, counts: &mut Vec<usize>) {
        counts.push(all.iter().len());
    }
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        use helios::hecs::Hecs;
        resources { Vec<usize> }
        parts(World) { Pos }
        main {
            pass { |mut edits: Edits| { edits.spawn((Pos(0),)); }, note }
            commit(FlushManagers)
            pass { note }
            commit(FlushCommands)
            pass { note }
        }
    }
    both!(|game| {
        game.update(TICK);
        assert_eq!(*game.resource::<Vec<usize>>(), [0, 0, 1]);
    });
}

#[test]
fn edits_keep_their_order_among_other_commands() {
    struct Look(Entity);
    impl Look {
        fn execute(self, mut all: Query<&Pos>, seen: &mut Vec<Option<i32>>, mut edits: Edits) {
            seen.push(all.get(self.0).map(|pos| pos.0));
            edits.spawn((Frozen,));
        }
    }
    fn script(mut edits: Edits, mut looks: CommandWriter<Look>) {
        let entity = edits.spawn((Pos(1),));
        looks.push(Look(entity));
        edits.insert_one(entity, Pos(2));
        looks.push(Look(entity));
        edits.remove_one::<Pos>(entity);
        looks.push(Look(entity));
        edits.insert(entity, (Vel(0), Pos(3)));
        looks.push(Look(entity));
        edits.despawn(entity);
        looks.push(Look(entity));
    }
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        use helios::hecs::Hecs;
        resources { Vec<Option<i32>> }
        commands { Look[8] }
        parts(World) { Pos }
        main { parallel pass { script } }
    }
    both!(|game| {
        game.update(TICK);
        assert_eq!(*game.resource::<Vec<Option<i32>>>(), [Some(1), Some(2), None, Some(3), None]);
        assert_eq!(game.resource::<World>().query::<&Frozen>().iter().len(), 5);
    });
}

#[test]
fn an_edit_of_an_entity_that_is_gone_does_nothing() {
    let (mut world, mut pending, token) = (World::new(), PendingEdits::new(), Arc::new(()));
    let (old, kept) = (world.spawn((Pos(0),)), world.spawn((Pos(5),)));
    world.despawn(old).unwrap();
    let mut edits = pending.edits(&world);
    let heir = edits.spawn((Pos(1),));
    assert_eq!(heir.id(), old.id());
    edits.insert(old, (Pos(2), Arc::clone(&token)));
    edits.remove::<(Pos,)>(old);
    edits.despawn(old);
    edits.remove::<(Pos, Vel)>(kept);
    drop(edits);
    pending.apply(&mut world);
    assert_eq!([heir, kept].map(|it| *world.get::<&Pos>(it).unwrap()), [Pos(1), Pos(5)]);
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn handles_do_not_depend_on_threads() {
    fn breed<const TAG: i32>(mut all: Query<(Entity, &Vel)>, mut edits: Edits) {
        for (entity, vel) in all.iter().filter(|(entity, vel)| vel.0 == TAG && entity.id() % 7 != 3)
        {
            edits.spawn((*vel, Name(format!("{entity:?}"))));
            edits.despawn(entity);
        }
    }
    macro_rules! history {
        ($($parallel:ident)?) => {{
            gameloop! {
                use helios::hecs::Hecs;
                parts(World) { Pos, Vel }
                main { $($parallel)? pass { breed::<0>, |mut all: Query<&mut Pos>| all.iter().for_each(|pos| pos.0 += 1), breed::<1> } }
            }
            let mut game = GameLoop::new();
            game.resource_mut::<World>().extend((0..2_000).map(|x| (Pos(x), Vel(x % 2))));
            (0..5).for_each(|_| game.update(TICK));
            crate::history::describe(game.resource())
        }};
    }
    assert_eq!(history!(parallel), history!());
}

#[test]
fn a_plain_borrow_between_an_edit_and_its_flush_disturbs_nothing() {
    gameloop! {
        use helios::hecs::Hecs;
        resources { Vec<Entity> }
        main {
            pass {
                |mut edits: Edits, made: &mut Vec<Entity>| made.push(edits.spawn((Pos(1),))),
                |world: &mut World, made: &mut Vec<Entity>| made.push(world.spawn((Pos(2),))),
            }
        }
    }
    let mut game = GameLoop::new();
    game.update(TICK);
    let (world, made) = (game.resource::<World>(), game.resource::<Vec<Entity>>());
    assert_eq!(made.iter().map(|&it| world.get::<&Pos>(it).unwrap().0).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn replacing_the_world_drops_its_edits() {
    gameloop! {
        use helios::hecs::Hecs;
        resources { Arc<()> }
        main {
            pass {
                |mut edits: Edits, token: &Arc<()>| { edits.spawn((Arc::clone(token),)); },
                |world: &mut World| *world = World::new(),
            }
        }
    }
    let mut game = GameLoop::new();
    game.update(TICK);
    assert!(game.resource::<World>().is_empty());
    assert_eq!(Arc::strong_count(game.resource::<Arc<()>>()), 1);
}

#[test]
fn a_forgotten_edits_is_a_panic_and_not_a_deadlock() {
    fn leak(mut edits: Edits) {
        edits.spawn(());
        std::mem::forget(edits);
    }
    gameloop! {
        use helios::hecs::Hecs;
        main { pass { leak } }
    }
    let mut game = GameLoop::new();
    game.update(TICK);
    panic_of(|| game.update(TICK)).assert_mentions(&["`Edits`", "never dropped"]);
}
