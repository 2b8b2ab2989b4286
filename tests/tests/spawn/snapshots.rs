use helios::spawn::{Condition, Despawn, Handle, Pool, Scheduler, SpawnManager};
use helios_tests::allocations;
use static_assertions::assert_impl_all;

use crate::field::{A, B, C, FRAME, Field, Mob, Spawner, every, rule};

assert_impl_all!(Spawner: Send, Sync);
assert_impl_all!(SpawnManager<Mob>: Send, Sync);
assert_impl_all!(Handle<*const ()>: Send, Sync, Copy);

fn busy_field() -> Field {
    let mixed = Condition::all([every(7), Condition::custom(|status, _| status.free_slots > 1)]);
    let schedulers = [
        Scheduler::cyclic([rule(A, every(2), 1), rule(B, every(3), 2)]),
        Scheduler::all([rule(C, mixed, 3)]),
    ];
    Field::new(16, Spawner::new(5, schedulers))
}

fn churn(field: &mut Field, frames: usize) {
    for frame in 0..frames {
        let victim = field.mobs().iter().nth(frame % 16).map(|(handle, _)| handle);
        if let Some(victim) = victim {
            field.submit(Despawn(victim)).unwrap();
        }
        field.update(FRAME);
    }
}

fn contents(field: &Field) -> Vec<(Handle<Mob>, Mob)> {
    field.mobs().iter().map(|(handle, &mob)| (handle, mob)).collect()
}

#[test]
fn a_snapshot_with_a_plan_in_flight_replays_with_the_same_handles() {
    let mut field = busy_field();
    churn(&mut field, 7);
    let snapshot = field.clone();
    churn(&mut field, 50);
    let first_run = contents(&field);

    field.clone_from(&snapshot);
    assert_ne!(contents(&field), first_run);
    churn(&mut field, 50);
    assert_eq!(contents(&field), first_run);
}

#[test]
fn spawning_saving_and_restoring_allocate_nothing() {
    let mut field = busy_field();
    let mut snapshot = field.clone();
    let allocations = allocations::count(|| {
        for _ in 0..20 {
            churn(&mut field, 9);
            snapshot.clone_from(&field);
            churn(&mut snapshot, 9);
            field.clone_from(&snapshot);
        }
    });
    assert_eq!(allocations, 0);
    assert!([A, B, C].iter().all(|&id| field.status(id).successes > 1));
}

#[test]
fn restoring_into_a_smaller_pool_brings_the_capacity_along() {
    let mut pool = Pool::new(1);
    pool.clone_from(&Pool::new(50));
    assert_eq!(allocations::count(|| while pool.insert(0).is_ok() {}), 0);
    assert_eq!(pool.len(), 50);
}
