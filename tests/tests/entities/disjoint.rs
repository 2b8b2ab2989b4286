//! Queries that cannot match one entity, and the ways of looking entities up.

use helios::hecs::{Claims, Entity, Or, Query, With, Without, World};
use helios::prelude::*;

use crate::{Frozen, Pos, TICK, Vel, both, groups};

fn chase(mut chasers: Query<Without<&mut Pos, &Frozen>>, mut statue: Query<With<&Pos, &Frozen>>) {
    let Some(target) = statue.single() else { return };
    chasers.iter().for_each(|pos| pos.0 += (target.0 - pos.0).signum());
}

fn frozen(_: Query<(&mut Pos, &Frozen)>) {}
fn thawed(_: Query<Without<&mut Pos, &Frozen>>) {}
fn perhaps_frozen(_: Query<(&Pos, Option<&Frozen>)>) {}
fn either(_: Query<With<&Pos, Or<&Frozen, &Vel>>>) {}
fn not_both(_: Query<Without<&Pos, (&Frozen, &Vel)>>) {}
fn listed(_: Query<Listed>) {}
fn delegated(_: Query<Delegated>) {}

#[derive(hecs::Query)]
#[expect(dead_code)]
struct Listed<'a>(&'a Pos, &'a Frozen);

impl Claims for Listed<'_> {
    type Parts = (&'static Pos, &'static Frozen);
}

#[derive(hecs::Query)]
#[expect(dead_code)]
struct Delegated<'a>(&'a Pos, &'a Frozen);

impl Claims for Delegated<'_> {
    type Parts = <(&'static Pos, &'static Frozen) as Claims>::Parts;
}

gameloop! {
    #[dynamic(Twin)]
    struct Game;
    use helios::hecs::Hecs;
    parts(World) { Pos, Vel, Frozen }
    main {
        pass { chase }
        parallel pass { thawed, frozen, delegated, perhaps_frozen }
        parallel pass { thawed, delegated, either, not_both, listed }
    }
}

#[test]
fn one_system_takes_the_same_component_of_two_kinds_of_entity() {
    both!(|game| {
        let world = game.resource_mut::<World>();
        let [left, right] = [0, 9].map(|x| world.spawn((Pos(x),)));
        world.spawn((Pos(5), Frozen));
        game.update(TICK);
        let places = |mut all: Query<&Pos>| all.get_many([left, right]).unwrap().map(|pos| pos.0);
        assert_eq!(game.run(places), [1, 8]);
    });
}

#[test]
fn only_a_required_component_and_its_lone_absence_let_systems_run_together() {
    let expected = [
        "thawed, frozen",
        "delegated, perhaps_frozen",
        "thawed, delegated",
        "either, not_both, listed",
    ];
    assert_eq!(groups(Game::PLAN), expected);
}

#[test]
fn look_ups_agree_on_what_matches() {
    let mut game = Game::new();
    let world = game.resource_mut::<World>();
    let (a, b, other) = (world.spawn((Pos(1),)), world.spawn((Pos(2), Vel(0))), world.spawn(()));
    game.run(
        |mut places: Query<&mut Pos>,
         mut moving: Query<&Vel>,
         mut none: Query<&Frozen>,
         all: Query<Entity>| {
            let [first, second] = places.get_many([a, b]).unwrap();
            std::mem::swap(first, second);
            assert_eq!(places.get(a), Some(&mut Pos(2)));
            assert!(places.get_many([a, a]).is_none() && places.get_many([a, other]).is_none());
            assert_eq!((places.len(), places.is_empty(), none.is_empty()), (2, false, true));
            assert!(places.contains(b) && !places.contains(other) && all.contains(other));
            assert!(places.single().is_none() && none.single().is_none());
            assert_eq!(moving.single(), Some(&Vel(0)));
        },
    );
}
