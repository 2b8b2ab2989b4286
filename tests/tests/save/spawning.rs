//! Pools, handles and the spawn system.

use std::io;

use helios::prelude::*;
use helios::save::ErrorKind;
use helios::spawn::*;
use serde::{Deserialize, Serialize};

use crate::support::{FRAME, assert_error, moved, refusal, saved};

#[derive(Serialize, Deserialize)]
struct Nest {
    eggs: Pool<u8>,
    favourite: Option<Handle<u8>>,
}

gameloop! {
    #[save]
    struct Pools;
    fn new(capacity: usize);
    resources {
        Pool<char> = Pool::with_generation_limit(capacity, 2.try_into().unwrap()),
        Nest = Nest { eggs: Pool::new(capacity), favourite: None },
    }
}

/// One slot is retired, one is free, and two are taken.
fn worn() -> (Pools, [Handle<char>; 4]) {
    let mut game = Pools::new(4);
    let pool = game.resource_mut::<Pool<char>>();
    let handles = ['a', 'b', 'c', 'd'].map(|letter| pool.insert(letter).unwrap());
    pool.remove(handles[0]);
    let again = pool.insert('e').unwrap();
    pool.remove(again);
    pool.remove(handles[2]);
    (game, handles)
}

#[test]
fn a_pool_keeps_its_handles_its_order_and_the_capacity_that_new_gave_it() {
    let (mut game, handles) = worn();
    let mut loaded = moved(&game, Pools::new(6));
    let (pool, loaded) = (game.resource_mut::<Pool<char>>(), loaded.resource_mut::<Pool<char>>());
    assert_eq!(
        handles.map(|handle| loaded.get(handle).copied()),
        [None, Some('b'), None, Some('d')]
    );
    assert!(loaded.iter().eq(pool.iter()));
    assert_eq!((loaded.capacity(), loaded.free_slots()), (6, 3));
    assert_eq!(loaded.insert('f').unwrap(), pool.insert('f').unwrap());

    let message =
        "cannot load `Pool<char>`: the pool has used 4 slots, which is beyond its capacity of 3";
    assert_error(&refusal(&mut Pools::new(3), &saved(&game)), ErrorKind::Mismatch, message);
}

#[test]
fn a_pool_inside_another_type_has_its_saved_capacity() {
    let mut game = Pools::new(2);
    game.run(|nest: &mut Nest| nest.favourite = nest.eggs.insert(7).ok());
    moved(&game, Pools::new(9)).run(|nest: &mut Nest| {
        assert_eq!(nest.eggs.get(nest.favourite.unwrap()), Some(&7));
        assert!(nest.eggs.insert(8).is_ok() && nest.eggs.insert(9).is_err());
    });
}

fn spawner(seed: u64, amount: usize) -> SpawnSystem<u32> {
    let rule = |id| {
        Rule::new(RuleId(id), Condition::every(3 * FRAME), Amount::fixed(amount), move |_| {
            Profile::at_emitter([0.0, 0.0], move |site| site.random().to_bits() << 1 | id)
        })
    };
    SpawnSystem::new(seed, [Scheduler::cyclic([rule(0), rule(1)])])
}

macro_rules! field {
    ($name:ident, $(#[$attribute:meta])*) => {
        gameloop! {
            #[save]
            struct $name;
            fn new(seed: u64, amount: usize);
            resources { Pool<u32> = Pool::new(99) }
            events { $(#[$attribute])* frame PlanConfirmed<u32>[2, hold] }
            commands { extern ScheduledPlan<u32>[2] => SpawnManager::<u32>::plan }
            managers { SpawnManager<u32> = SpawnManager::new(2) }
            main { pass { SpawnSystem<u32> = spawner(seed, amount) } }
        }
    };
}

field!(Field,);
field!(Forgetful, #[save(skip)]);

#[test]
fn a_spawn_system_goes_on_from_any_frame_with_the_rules_that_new_gave_it() {
    let values = |field: &mut Field, frames| {
        (0..frames).for_each(|_| field.update(FRAME));
        field.resource::<Pool<u32>>().values().to_vec()
    };
    let expected = values(&mut Field::new(1, 1), 20);
    assert_eq!(expected.len(), 6);
    for frames in 0..20 {
        let mut field = Field::new(1, 1);
        values(&mut field, frames);
        assert_eq!(
            values(&mut moved(&field, Field::new(2, 1)), 20 - frames),
            expected,
            "after {frames}"
        );
    }
    assert_eq!(values(&mut moved(&Field::new(1, 1), Field::new(1, 5)), 3).len(), 5);
}

#[test]
fn a_rule_whose_confirmation_was_not_saved_fires_again() {
    let mut field = Forgetful::new(1, 1);
    (0..3).for_each(|_| field.update(FRAME));
    let mut loaded = moved(&field, Forgetful::new(1, 1));
    (0..3).for_each(|_| loaded.update(FRAME));
    assert_eq!(loaded.resource::<Pool<u32>>().len(), 2);
}

#[test]
fn a_save_fails_while_a_plan_waits() {
    let mut plans = helios::testing::Commands::new();
    let (time, pool) = (helios::testing::time(3 * FRAME), Pool::new(1));
    spawner(1, 1).update(&time, &time, &pool, helios::testing::reader(&[]), plans.writer());
    let mut field = Field::new(1, 1);
    field.submit(plans.pushed()[0].clone()).unwrap();
    let cause = "a plan of RuleId(0) waits, and it holds code; save after the next flush";
    let error = field.save(io::sink()).unwrap_err();
    assert_error(
        &error,
        ErrorKind::Unsavable,
        &format!("cannot save `ScheduledPlan<u32>`: {cause}"),
    );
    field.update(FRAME);

    field.resource_mut::<SpawnManager<u32>>().spawn(Spawn(5));
    let mut loaded = moved(&field, Field::new(1, 1));
    loaded.update(FRAME);
    assert_eq!(loaded.resource::<Pool<u32>>().values()[1..], [5]);

    field.resource_mut::<SpawnManager<u32>>().plan(plans.pushed()[0].clone());
    assert_eq!(field.save(io::sink()).unwrap_err().item(), Some("SpawnManager<u32>"));
}
