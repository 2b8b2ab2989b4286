use helios::spawn::{Condition, PlanConfirmed, Pool, Scheduler};
use helios::testing;

use crate::field::{A, B, C, FRAME, Field, Level, Mob, Spawner, every, rule};

fn waves(slots: usize) -> Field {
    let cycle = Scheduler::cyclic([rule(A, every(2), 1), rule(B, every(3), 2)]);
    Field::new(slots, Spawner::new(0, [cycle]))
}

#[test]
fn a_cycle_takes_its_rules_in_turn_and_times_each_from_the_last() {
    assert_eq!(waves(99).plans_in(11), [(2, A, 1), (5, B, 2), (7, A, 1), (10, B, 2)]);
}

#[test]
fn a_late_plan_brings_the_next_rule_nearer_but_never_by_a_whole_period() {
    for (late_by, next) in [(0, 3), (2, 1), (3, 3), (8, 3)] {
        let cycle = Scheduler::cyclic([rule(A, every(10), 1), rule(B, every(3), 2)]);
        let mut field = Field::new(99, Spawner::new(0, [cycle]));
        field.update(FRAME * (10 + late_by));
        assert_eq!(field.plans_in(4), [(next, B, 2)], "{late_by} frames late");
    }
}

#[test]
fn a_confirmation_made_for_a_test_credits_nothing() {
    let mut spawner = Spawner::new(0, [Scheduler::all([rule(A, every(1), 1)])]);
    let (time, pool, mut plans) = (testing::time(FRAME), Pool::new(1), testing::Commands::new());
    for confirmations in [&[][..], &[PlanConfirmed::new(A, 1)]] {
        spawner.update(&time, &Level(0), &pool, testing::reader(confirmations), plans.writer());
    }
    assert_eq!((plans.pushed().len(), spawner.status(A).unwrap().successes), (1, 0));
}

#[test]
fn a_cycle_advances_only_on_success() {
    let mut field = waves(1);
    assert_eq!(field.plans_in(7), [(2, A, 1), (5, B, 0), (6, B, 0), (7, B, 0)]);
    field.resource_mut::<Pool<Mob>>().clear();
    assert_eq!(field.plans_in(3), [(1, B, 1), (3, A, 0)]);
}

#[test]
fn a_cycle_of_one_rule_repeats_it_and_one_of_none_does_nothing() {
    let schedulers = [Scheduler::cyclic([]), Scheduler::cyclic([rule(A, every(2), 1)])];
    let mut field = Field::new(9, Spawner::new(0, schedulers));
    assert_eq!(field.plans_in(5), [(2, A, 1), (4, A, 1)]);
}

#[test]
fn each_confirmation_is_credited_to_the_rule_that_owns_it() {
    let once = || Condition::custom(|status, _| status.successes == 0);
    let schedulers = [
        Scheduler::cyclic([rule(C, once(), 1)]),
        Scheduler::all([rule(A, once(), 2), rule(B, once(), 9)]),
    ];
    let mut field = Field::new(7, Spawner::new(0, schedulers));
    assert_eq!(field.plans_in(3), [(1, C, 1), (1, A, 2), (1, B, 4)]);
    assert_eq!([A, B, C].map(|id| field.status(id).spawned), [2, 4, 1]);
}

#[test]
fn a_reset_starts_the_cycle_over_and_ignores_the_plan_in_flight() {
    let mut field = waves(99);
    assert_eq!(field.plans_in(5), [(2, A, 1), (5, B, 2)]);
    field.resource_mut::<Spawner>().reset();
    assert_eq!(field.plans_in(4), [(2, A, 1)]);
    assert_eq!([A, B].map(|id| field.status(id).successes), [1, 0]);
}

#[test]
fn an_unknown_rule_has_no_status() {
    assert_eq!(waves(1).resource::<Spawner>().status(C), None);
}

#[test]
#[should_panic(expected = "two spawn rules have the id RuleId(1)")]
fn two_rules_cannot_share_an_id() {
    let scheduler = Scheduler::all([rule(A, every(1), 1)]);
    Spawner::new(0, [scheduler.clone(), scheduler]);
}
