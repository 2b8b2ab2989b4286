use helios::spawn::{Condition, Pool, Scheduler};

use crate::field::{A, B, C, Field, Mob, Spawner, every, rule};

fn waves(slots: usize) -> Field {
    let cycle = Scheduler::cyclic([rule(A, every(2), 1), rule(B, every(3), 2)]);
    Field::new(slots, Spawner::new(0, [cycle]))
}

#[test]
fn a_cycle_takes_its_rules_in_turn_and_times_each_from_the_last() {
    assert_eq!(waves(99).plans_in(11), [(2, A, 1), (5, B, 2), (7, A, 1), (10, B, 2)]);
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
