//! What helios assumes of hecs and hecs does not document. A new hecs fails here first.

use hecs::{ColumnBatch, ColumnBatchType, Entity, World};

use crate::{Pos, Vel};

fn batch(rows: u32) -> ColumnBatch {
    let mut types = ColumnBatchType::new();
    types.add::<Pos>();
    let batch = types.into_batch(rows);
    let mut column = batch.writer().unwrap();
    (0..rows).for_each(|_| column.push(Pos(0)).unwrap());
    drop(column);
    batch.build().unwrap()
}

fn handle(id: u32, generation: u32) -> Entity {
    Entity::from_bits(u64::from(generation) << 32 | u64::from(id)).unwrap()
}

fn rows(world: &World) -> Vec<Entity> {
    world.query::<Entity>().iter().collect()
}

#[test]
fn the_bits_of_a_handle_are_its_generation_above_its_id() {
    let mut world = World::new();
    let [_, first] = [(); 2].map(|()| world.spawn(()));
    world.despawn(first).unwrap();
    assert_eq!([first, world.spawn(())].map(|it| it.to_bits().get()), [1 << 32 | 1, 2 << 32 | 1]);
}

#[test]
fn a_batch_takes_the_end_of_the_free_list_in_order() {
    let (mut world, free) = (World::new(), [handle(1, 5), handle(2, 7), handle(0, 3)]);
    world.set_freelist(&free);
    world.spawn_column_batch(batch(2));
    assert_eq!(rows(&world), free[1..]);
    assert!(world.freelist().eq([free[0]]));
}

#[test]
fn a_free_list_can_leave_ids_out_and_bring_them_back() {
    let mut world = World::new();
    for free in [handle(1, 4), handle(0, 9)] {
        world.set_freelist(&[free]);
        world.spawn_column_batch(batch(1));
    }
    assert_eq!(rows(&world), [handle(1, 4), handle(0, 9)]);
    assert_eq!(world.spawn(()), handle(2, 1));
}

#[test]
fn the_last_row_fills_that_of_a_despawned_entity() {
    let mut world = World::new();
    let [first, second, third] = [0, 1, 2].map(|x| world.spawn((Pos(x),)));
    world.despawn(first).unwrap();
    assert_eq!(rows(&world), [third, second]);
}

#[test]
fn a_query_visits_the_archetypes_in_the_order_of_their_making_and_the_bare_one_first() {
    let mut world = World::new();
    let (moving, placed, bare) = (world.spawn((Vel(0),)), world.spawn((Pos(0),)), world.spawn(()));
    assert_eq!(rows(&world), [bare, moving, placed]);
    let ids: Vec<_> = world.archetypes().map(hecs::Archetype::ids).collect();
    assert_eq!(ids, [[bare.id()], [moving.id()], [placed.id()]]);
}

#[test]
fn an_empty_batch_makes_its_archetype() {
    let mut world = World::new();
    world.spawn_column_batch(batch(0));
    let (moving, placed) = (world.spawn((Vel(0),)), world.spawn((Pos(0),)));
    assert_eq!(rows(&world), [placed, moving]);
}

#[test]
fn only_a_reserved_handle_with_a_new_id_is_reported_as_an_entity() {
    let mut world = World::new();
    let gone = world.spawn(());
    world.despawn(gone).unwrap();
    let (reused, new) = (world.reserve_entity(), world.reserve_entity());
    assert_eq!((reused.id(), new.id(), world.freelist().len()), (0, 1, 0));
    assert!(world.entity(reused).is_err() && world.entity(new).is_ok());
    assert!(!world.view::<()>().contains(new));
}

#[test]
fn queries_borrow_only_the_archetypes_that_they_match() {
    let mut world = World::new();
    world.spawn((Pos(0),));
    let moving = world.spawn((Pos(1), Vel(0)));
    let mut still = world.query::<hecs::Without<&mut Pos, &Vel>>();
    let still = still.iter().next().unwrap();
    still.0 = world.query_one::<(&mut Pos, &Vel)>(moving).get().unwrap().0.0;
    assert_eq!(still.0, 1);
}
