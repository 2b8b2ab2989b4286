use std::sync::Arc;

use helios::hecs::{Edits, Query, World};
use helios::prelude::*;
use helios::testing::PendingEdits;
use helios_tests::allocations;
use helios_tests::panics::{catch, panic_of};

use crate::history::{describe, stir};
use crate::{Frozen, Name, Pos, TICK, Vel};

struct Unlisted;

gameloop! {
    #[derive(Clone)]
    struct Game;
    use helios::hecs::Hecs;
    parts(World) { Pos, Vel, Name, Frozen }
    main { pass { |mut all: Query<&mut Pos>| all.iter().for_each(|pos| pos.0 += 1) } }
}

#[test]
fn a_copy_has_the_same_past_and_the_same_future() {
    for seed in 0..300 {
        let (mut game, length) = (Game::new(), usize::try_from(seed % 60).unwrap());
        stir(game.resource_mut(), seed, length);
        let (snapshot, past) = (game.clone(), describe(game.resource()));
        assert_eq!(describe(snapshot.resource()), past, "seed {seed}");
        stir(game.resource_mut(), !seed, 40);
        let future = describe(game.resource());

        // Few changes often leave a shape that is almost the same.
        for detour in [0, 1, 2, 2, 3, 30] {
            game.clone_from(&snapshot);
            stir(game.resource_mut(), seed * 7 + detour as u64, detour);
            game.clone_from(&snapshot);
            assert_eq!(describe(game.resource()), past, "seed {seed}");
            stir(game.resource_mut(), !seed, 40);
            assert_eq!(describe(game.resource()), future, "seed {seed}");
        }
    }
}

#[test]
fn a_reused_row_is_another_shape() {
    let mut game = Game::new();
    let first = game.resource_mut::<World>().spawn((Pos(1),));
    let snapshot = game.clone();
    game.resource_mut::<World>().despawn(first).unwrap();
    let second = game.resource_mut::<World>().spawn((Pos(2),));
    game.clone_from(&snapshot);
    assert!(game.resource::<World>().contains(first) && !game.resource::<World>().contains(second));
}

#[test]
fn edits_and_reserved_handles_make_another_shape() {
    let (mut game, mut pending) = (Game::new(), PendingEdits::new());
    let first = game.resource_mut::<World>().spawn((Pos(1),));
    let (snapshot, past) = (game.clone(), describe(game.resource()));
    let reserved = game.resource::<World>().reserve_entity();
    game.clone_from(&snapshot);
    assert!(!game.resource::<World>().contains(reserved));

    pending.edits(game.resource()).insert_one(first, Vel(0));
    pending.apply(game.resource_mut());
    game.clone_from(&snapshot);
    assert_eq!(describe(game.resource()), past);
}

#[test]
fn restoring_an_unchanged_shape_allocates_nothing() {
    let mut game = Game::new();
    stir(game.resource_mut(), 1, 500);
    // A derived `clone_from` of a `String` field allocates.
    let world = game.resource_mut::<World>();
    let named: Vec<_> =
        world.iter().filter(hecs::EntityRef::has::<Name>).map(|it| it.entity()).collect();
    for entity in named {
        world.remove_one::<Name>(entity).unwrap();
    }
    let (mut snapshot, past) = (game.clone(), describe(game.resource()));
    game.update(TICK);
    assert_ne!(describe(game.resource()), past);
    assert_eq!(allocations::count(|| game.clone_from(&snapshot)), 0);
    assert_eq!(describe(game.resource()), past);
    game.update(TICK);
    game.resource_mut::<World>().query_mut::<&mut Vel>().into_iter().for_each(|vel| vel.0 += 1);
    assert_eq!(allocations::count(|| snapshot.clone_from(&game)), 0);
    assert_eq!(describe(snapshot.resource()), describe(game.resource()));
}

#[test]
fn a_component_that_is_not_listed_is_refused_even_when_it_has_gone() {
    let (mut game, mut snapshot) = (Game::new(), Game::new());
    snapshot.resource_mut::<World>().spawn((Pos(0),));
    let (before, entity) =
        (describe(snapshot.resource()), game.resource_mut::<World>().spawn((Vel(0), Unlisted)));
    panic_of(|| drop(game.clone())).assert_mentions(&["not listed", "Vel", "`parts(World)"]);
    panic_of(|| snapshot.resource_mut::<World>().clone_from(game.resource()))
        .assert_mentions(&["not listed"]);
    assert_eq!(describe(snapshot.resource()), before);

    game.resource_mut::<World>().remove_one::<Unlisted>(entity).unwrap();
    panic_of(|| drop(game.clone())).assert_mentions(&["has had a component that is not listed"]);
    game.clone_from(&snapshot);
    assert_eq!(describe(game.clone().resource()), before);
}

#[test]
fn a_snapshot_has_what_a_manager_has_spawned() {
    gameloop! {
        #[derive(Clone)]
        struct Late;
        use helios::hecs::Hecs;
        parts(World) { Pos }
        managers { |mut edits: Edits| { edits.spawn((Pos(0),)); } }
        main {}
    }
    let (mut game, fresh) = (Late::new(), Late::new());
    game.update(TICK);
    let expected = describe(game.resource());
    assert_eq!(describe(game.clone().resource()), expected);
    game.clone_from(&fresh);
    assert!(game.clone().resource::<World>().is_empty());
    game.update(TICK);
    assert_eq!(describe(game.resource()), expected);
}

#[test]
fn a_snapshot_revives_a_loop_that_panicked_amid_queries_and_edits() {
    fn risky(mut all: Query<&mut Pos>, mut edits: Edits, fails: &bool) {
        edits.spawn((Pos(0),));
        all.iter().for_each(|_| assert!(!fails));
    }
    gameloop! {
        #[derive(Clone)]
        struct Risky;
        use helios::hecs::Hecs;
        resources { bool }
        parts(World) { Pos }
        main { pass { risky } }
    }
    let mut game = Risky::new();
    game.update(TICK);
    let mut snapshot = game.clone();
    *game.resource_mut::<bool>() = true;
    assert!(catch(|| game.update(TICK)).is_some());
    game.clone_from(&snapshot);
    game.update(TICK);
    snapshot.update(TICK);
    assert_eq!(describe(game.resource()), describe(snapshot.resource()));
}

#[test]
fn a_panic_in_a_components_clone_leaks_nothing() {
    /// Its clone panics once the token has this many owners.
    #[repr(align(256))]
    struct Fragile(Arc<()>, usize);
    impl Clone for Fragile {
        fn clone(&self) -> Self {
            assert!(Arc::strong_count(&self.0) < self.1);
            Self(Arc::clone(&self.0), self.1)
        }
    }
    gameloop! {
        #[derive(Clone)]
        struct Brittle;
        use helios::hecs::Hecs;
        parts(World) { Fragile, Frozen }
    }
    for limit in 7..=13 {
        let (mut game, token) = (Brittle::new(), Arc::new(()));
        for _ in 0..3 {
            game.resource_mut::<World>().spawn((Fragile(Arc::clone(&token), limit),));
            game.resource_mut::<World>().spawn((Fragile(Arc::clone(&token), limit), Frozen));
        }
        assert_eq!(catch(|| drop(game.clone())).is_some(), limit < 13);
        assert_eq!(Arc::strong_count(&token), 7);
    }
}
