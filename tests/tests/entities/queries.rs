use helios::hecs::{Edits, Entity, Or, Query, Satisfies, With, Without, World};
use helios::prelude::*;
use helios::testing;
use helios_tests::allocations;

use crate::{Frozen, Name, Pos, TICK, Vel, both, groups};

fn fly(mut bodies: Query<Without<(&mut Pos, &Vel), &Frozen>>) {
    for (pos, vel) in &mut bodies {
        pos.0 += vel.0;
    }
}

fn rename(mut names: Query<(Entity, &mut Name, Option<&Vel>)>) {
    for (_, name, vel) in &mut names {
        name.0.push(if vel.is_some() { '+' } else { '-' });
    }
}

fn count(
    mut placed: Query<With<Entity, &Pos>>,
    mut cold: Query<Satisfies<&Frozen>>,
    total: &mut usize,
) {
    *total += placed.iter().len() + 10 * cold.iter().filter(|&is_frozen| is_frozen).count();
}

fn either(mut found: Query<Or<&Name, &Pos>>, total: &mut u32) {
    *total += found.iter().filter_map(Or::right).map(|pos| pos.0.unsigned_abs()).sum::<u32>();
}

fn edit(_: Edits) {}

#[test]
fn queries_claim_what_they_borrow_and_not_their_filters() {
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        use helios::hecs::Hecs;
        resources { usize, u32 }
        parts(World) { Pos, Vel, Name, Frozen }
        main { parallel pass { fly, rename, count, edit, either } }
    }
    assert_eq!(groups(Game::PLAN), ["fly, rename, count, edit", "either"]);
    both!(|game| {
        let world = game.resource_mut::<World>();
        let moving = world.spawn((Pos(1), Vel(2), Name("a".into())));
        world.spawn((Pos(100), Vel(2), Frozen));
        let still = world.spawn((Name("b".into()),));
        game.update(TICK);
        let names = game.run(|mut names: Query<&Name>| {
            [moving, still].map(|it| names.get(it).unwrap().0.clone())
        });
        assert_eq!(names, ["a+", "b-"]);
        assert_eq!((*game.resource::<usize>(), *game.resource::<u32>()), (12, 103));
    });
}

#[test]
fn edits_conflict_with_edits_and_with_a_plain_borrow() {
    gameloop! {
        use helios::hecs::Hecs;
        parts(World) { Pos, Vel, Frozen }
        main { parallel pass { edit, again: |_: Edits| {}, fly, look: |_: &World| {} } }
    }
    assert_eq!(groups(GameLoop::PLAN), ["edit, fly", "again", "look"]);
}

#[test]
fn get_and_iter_take_turns() {
    let mut world = World::new();
    let [first, second, gone] = [1, 2, 3].map(|x| world.spawn((Pos(x),)));
    let other = world.spawn((Vel(0),));
    world.despawn(gone).unwrap();
    let mut query = testing::query::<&mut Pos>(&world);
    query.get(first).unwrap().0 += 10;
    query.iter().for_each(|pos| pos.0 *= 2);
    query.get(second).unwrap().0 += 1;
    query.get(second).unwrap().0 += 1;
    assert!(
        query.get(gone).is_none()
            && query.get(other).is_none()
            && query.get(Entity::DANGLING).is_none()
    );
    assert_eq!(query.iter().map(|pos| pos.0).collect::<Vec<_>>(), [22, 6]);
}

#[test]
fn an_entity_that_waits_to_be_spawned_matches_no_query() {
    let (mut world, mut pending) = (World::new(), testing::PendingEdits::new());
    let (bare, gone) = (world.spawn(()), world.spawn(()));
    world.despawn(gone).unwrap();
    let mut edits = pending.edits(&world);
    let (reused, fresh) = (edits.spawn((Pos(1),)), edits.spawn((Pos(2),)));
    let mut query = testing::query::<(Entity, Option<&Pos>)>(&world);
    assert!(query.get(reused).is_none() && query.get(fresh).is_none());
    assert_eq!(query.get(bare), Some((bare, None)));
    assert_eq!(query.iter().len(), 1);
}

#[test]
fn a_steady_frame_of_queries_and_edits_allocates_nothing() {
    fn churn(mut all: Query<(Entity, &Pos)>, mut speeds: Query<&Vel>, mut edits: Edits) {
        for (entity, &pos) in &mut all {
            edits.spawn((pos, *speeds.get(entity).unwrap()));
            edits.despawn(entity);
        }
    }
    gameloop! {
        use helios::hecs::Hecs;
        parts(World) { Pos, Vel, Frozen }
        main { pass { fly, churn } }
    }
    let mut game = GameLoop::new();
    game.resource_mut::<World>().extend((0..1_000).map(|x| (Pos(x), Vel(1))));
    (0..3).for_each(|_| game.update(TICK));
    assert_eq!(allocations::count(|| (0..5).for_each(|_| game.update(TICK))), 0);
    assert_eq!(game.run(|mut all: Query<&Pos>| all.iter().map(|pos| pos.0).min()), Some(8));
}
