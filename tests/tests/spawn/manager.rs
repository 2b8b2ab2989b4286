use helios::prelude::*;
use helios::spawn::{Despawn, Handle, PlanConfirmed, Pool, Spawn, SpawnManager};
use helios::testing::Events;

use crate::field::{A, FRAME, Field, Mob, Wound, every, rule};

fn marked(wounds: u32) -> Mob {
    Mob { wounds, ..Mob::default() }
}

fn field_with_one_mob(slots: usize) -> (Field, Handle<Mob>) {
    let mut field = Field::with_rules(slots, []);
    let handle = field.resource_mut::<Pool<Mob>>().insert(Mob::default()).unwrap();
    (field, handle)
}

#[test]
fn despawning_twice_and_then_wounding_frees_the_slot_once() {
    let (mut field, victim) = field_with_one_mob(2);
    field.submit(Despawn(victim)).unwrap();
    field.submit(Despawn(victim)).unwrap();
    field.submit(Wound(victim)).unwrap();
    field.update(FRAME);
    assert_eq!(field.mobs().free_slots(), 2);

    field.submit(Spawn(marked(10))).unwrap();
    field.submit(Spawn(marked(20))).unwrap();
    field.submit(Despawn(victim)).unwrap();
    field.update(FRAME);
    field.submit(Wound(victim)).unwrap();
    field.update(FRAME);

    let handles: Vec<_> = field.mobs().iter().map(|(handle, _)| handle).collect();
    assert_eq!(field.mobs().values(), [marked(10), marked(20)]);
    assert_ne!(handles[0].index(), handles[1].index());
    assert!(!handles.contains(&victim));
}

#[test]
fn commands_are_carried_out_in_the_order_pushed() {
    let (mut field, occupant) = field_with_one_mob(1);
    field.submit(Spawn(marked(1))).unwrap();
    field.submit(Despawn(occupant)).unwrap();
    field.submit(Spawn(marked(2))).unwrap();
    field.update(FRAME);
    assert_eq!(field.mobs().values(), [marked(2)]);
    assert_eq!(field.resource::<SpawnManager<Mob>>().refused(), 1);
}

#[test]
fn an_exhausted_pool_confirms_a_partial_count_and_then_zero() {
    let mut field = Field::with_rules(5, [rule(A, every(1), 3)]);
    assert_eq!(field.plans_in(4), [(1, A, 3), (2, A, 2), (3, A, 0), (4, A, 0)]);
    assert_eq!((field.status(A).successes, field.status(A).spawned), (2, 5));
}

#[test]
fn an_enormous_amount_just_fills_the_pool() {
    let mut field = Field::with_rules(5, [rule(A, every(1), usize::MAX)]);
    assert_eq!(field.plans_in(1), [(1, A, 5)]);
}

#[test]
fn more_commands_than_reserved_are_not_lost() {
    let mut manager = SpawnManager::<u8>::new(1);
    let mut pool = Pool::new(3);
    for value in [1, 2, 3] {
        manager.spawn(Spawn(value));
    }
    manager.flush(&mut pool, Events::new().writer());
    assert_eq!(pool.values(), [1, 2, 3]);
}

#[test]
fn a_spawn_shows_only_after_the_manager_flush() {
    fn order(mut spawns: CommandWriter<Spawn<Mob>>) {
        spawns.push(Spawn(Mob::default()));
    }
    fn count(mobs: &Pool<Mob>, counts: &mut Vec<usize>) {
        counts.push(mobs.len());
    }
    gameloop! {
        resources { Vec<usize>, Pool<Mob> = Pool::new(1) }
        events { extern frame PlanConfirmed<Mob>[1] }
        commands { Spawn<Mob>[1] => SpawnManager::<Mob>::spawn }
        managers { SpawnManager<Mob> = SpawnManager::new(1) }
        main {
            pass { order }
            pass { count }
            commit(FlushCommands)
            pass { count }
            commit(Structural)
            pass { count }
        }
    }

    let mut game = GameLoop::new();
    game.update(FRAME);
    assert_eq!(game.resource::<Vec<usize>>(), &[0, 0, 1]);
}
