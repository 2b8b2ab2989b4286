use helios::prelude::*;
use helios::spawn::{Amount, Condition, Pool, Rule, Scheduler};
use helios::testing::{self, Commands};

use crate::field::{A, B, C, FRAME, Field, Level, Mob, Spawner, anywhere, every, rule};

#[test]
fn a_timer_fires_once_a_period() {
    let mut field = Field::with_rules(99, [rule(A, every(3), 2)]);
    assert_eq!(field.plans_in(10), [(3, A, 2), (6, A, 2), (9, A, 2)]);
}

#[test]
fn a_timer_does_not_drift_when_frames_do_not_divide_it() {
    let mut field = Field::with_rules(999, [rule(A, Condition::every(FRAME * 5 / 2), 1)]);
    assert_eq!(field.plans_in(1000).len(), 400);
}

#[test]
fn a_long_frame_causes_no_burst() {
    for long in [FRAME * 100, Duration::MAX] {
        let mut field = Field::with_rules(99, [rule(A, every(3), 1)]);
        field.update(long);
        assert_eq!(field.mobs().len(), 1);
        assert_eq!(field.plans_in(4), [(3, A, 1)]);
    }
}

#[test]
fn a_timer_that_found_no_room_fires_as_soon_as_there_is_some() {
    let mut field = Field::with_rules(1, [rule(A, every(3), 1)]);
    assert_eq!(field.plans_in(7), [(3, A, 1), (6, A, 0), (7, A, 0)]);
    field.resource_mut::<Pool<Mob>>().clear();
    assert_eq!(field.plans_in(4), [(1, A, 1), (4, A, 0)]);
}

#[test]
fn free_slots_hold_a_rule_back() {
    let mut field = Field::with_rules(7, [rule(A, Condition::free_slots(3), 3)]);
    assert_eq!(field.plans_in(5), [(1, A, 3), (2, A, 3)]);
}

#[test]
fn all_waits_for_each_of_its_conditions() {
    let unlocked = || Condition::custom(|_, level: &Level| level.0 > 0);
    let all =
        |frames, slots| Condition::all([every(frames), Condition::free_slots(slots), unlocked()]);
    let mut field = Field::with_rules(
        9,
        [rule(A, all(4, 1), 1), rule(B, all(8, 1), 1), rule(C, all(1, 10), 1)],
    );
    assert_eq!(field.plans_in(5), []);
    field.resource_mut::<Level>().0 = 1;
    assert_eq!(field.plans_in(5), [(1, A, 1), (3, B, 1), (5, A, 1)]);
}

#[test]
fn all_free_takes_what_earlier_rules_leave() {
    let rest = Rule::new(B, every(1), Amount::all_free(), anywhere);
    let mut field = Field::with_rules(10, [rule(A, Condition::free_slots(3), 3), rest]);
    assert_eq!(field.plans_in(3), [(1, A, 3), (1, B, 7)]);
}

#[test]
fn a_computed_amount_sees_the_status_and_the_context_and_zero_does_not_fire() {
    let growing = Amount::computed(|status, level: &Level| {
        usize::from(level.0) * usize::try_from(status.successes + 1).unwrap()
    });
    let mut field = Field::with_rules(99, [Rule::new(A, every(1), growing, anywhere)]);
    assert_eq!(field.plans_in(2), []);
    field.resource_mut::<Level>().0 = 2;
    assert_eq!(field.plans_in(3), [(1, A, 2), (2, A, 4), (3, A, 6)]);
}

#[test]
fn a_rule_does_not_fire_while_its_plan_is_unconfirmed() {
    let mut spawner = Spawner::new(0, [Scheduler::all([rule(A, every(1), 4)])]);
    let (time, pool, mut plans) = (testing::time(FRAME), Pool::new(99), Commands::new());
    for _ in 0..10 {
        spawner.update(&time, &Level(0), &pool, testing::reader(&[]), plans.writer());
    }
    let pushed: Vec<_> = plans.pushed().iter().map(|plan| (plan.rule, plan.amount)).collect();
    assert_eq!(pushed, [(A, 4)]);
}
