use helios::spawn::{
    Amount, Condition, PlanConfirmed, Pool, Profile, Rule, ScheduledPlan, Scheduler, Site,
    SpawnManager, SpawnSystem,
};

use crate::field::{A, B, FRAME, Field, Level, Mob, Spawner, every, mob};

type Choose = fn(&Level) -> Profile<Mob>;

fn field(seed: u64, slots: usize, amount: usize, profile: Choose) -> Field {
    let rule = Rule::new(A, every(1), Amount::fixed(amount), profile);
    Field::new(slots, Spawner::new(seed, [Scheduler::all([rule])]))
}

/// Runs a frame, and returns where everything is.
fn positions(field: &mut Field) -> Vec<[f32; 3]> {
    field.update(FRAME);
    field.mobs().values().iter().map(|mob| mob.position.xyz()).collect()
}

#[test]
fn an_emitter_is_where_the_context_has_it_when_the_rule_fires() {
    let mut field = field(0, 9, 2, |level| Profile::at_emitter([level.0.into(), 1.0], mob));
    field.update(FRAME);
    field.resource_mut::<Level>().0 = 5;
    let (before, after) = ([0.0, 1.0, 0.0], [5.0, 1.0, 0.0]);
    assert_eq!(positions(&mut field), [before, before, after, after]);
}

#[test]
fn a_line_spreads_those_that_fit_from_end_to_end() {
    let line: Choose = |_| Profile::along([0.0, 8.0, 2.0], [4.0, 0.0, 2.0], mob);
    let three = [[0.0, 8.0, 2.0], [2.0, 4.0, 2.0], [4.0, 0.0, 2.0]];
    assert_eq!(positions(&mut field(0, 9, 3, line)), three);
    assert_eq!(positions(&mut field(0, 3, 9, line)), three);
    assert_eq!(positions(&mut field(0, 9, 1, line)), [three[1]]);
}

#[test]
fn bounds_are_filled_evenly_and_never_left() {
    let bounds: Choose = |_| Profile::within([-1.0, -2.0, -3.0], [1.0, 2.0, 3.0], mob);
    let mut octants = [0; 8];
    for [x, y, z] in positions(&mut field(0, 4000, 4000, bounds)) {
        assert!(x.abs() <= 1.0 && y.abs() <= 2.0 && z.abs() <= 3.0);
        octants[usize::from(x > 0.0) + 2 * usize::from(y > 0.0) + 4 * usize::from(z > 0.0)] += 1;
    }
    assert!(octants.iter().all(|count| (420..580).contains(count)), "{octants:?}");
}

#[test]
fn random_places_follow_from_the_seed_and_differ_between_plans() {
    let two_plans = |seed| {
        let mut field = field(seed, 9, 1, crate::field::anywhere);
        field.update(FRAME);
        positions(&mut field)
    };
    assert_eq!(two_plans(1), two_plans(1));
    assert_ne!(two_plans(1), two_plans(2));
    assert_ne!(two_plans(1)[..1], two_plans(1)[1..]);
}

#[test]
fn a_custom_profile_places_from_its_origin_and_starts_each_entity() {
    let mut field = field(0, 9, 2, |_| {
        Profile::custom(
            [10.0, 20.0],
            |site| [site.position.x, site.position.y + [1.0, 2.0][site.index]].into(),
            |site| Mob { wounds: (site.count - site.index).try_into().unwrap(), ..mob(site) },
        )
    });
    assert_eq!(positions(&mut field), [[10.0, 21.0, 0.0], [10.0, 22.0, 0.0]]);
    assert!(field.mobs().values().iter().map(|mob| mob.wounds).eq([2, 1]));
}

#[test]
fn what_a_profile_copies_from_the_context_reaches_its_entities() {
    let mut field = field(0, 9, 1, |&Level(level)| {
        Profile::at_emitter([0.0, 0.0], move |site| Mob { wounds: level.into(), ..mob(site) })
    });
    for level in [3, 5] {
        field.resource_mut::<Level>().0 = level;
        field.update(FRAME);
    }
    assert!(field.mobs().values().iter().map(|mob| mob.wounds).eq([3, 5]));
}

#[test]
fn rules_can_be_made_from_data_and_survive_a_snapshot() {
    let rules = [(A, 2, 1, 10_u128), (B, 1, 3, 20)].map(|(id, times, count, wounds)| {
        let start = move |site: &mut Site| Mob { wounds: wounds.try_into().unwrap(), ..mob(site) };
        Rule::new(
            id,
            Condition::custom(move |status, _| status.successes < times),
            Amount::computed(move |_, _| count),
            move |_| Profile::at_emitter([0.0, 0.0], start),
        )
    });
    let mut field = Field::with_rules(9, rules).clone();
    assert_eq!(field.plans_in(4), [(1, A, 1), (1, B, 3), (2, A, 1)]);
    assert!(field.mobs().values().iter().map(|mob| mob.wounds).eq([10, 20, 20, 20, 10]));
}

#[test]
fn the_context_may_be_a_lent_slice() {
    fn spawner() -> SpawnSystem<Mob, [f32]> {
        let gates = |gates: &[f32]| Profile::at_emitter([gates[1], 0.0], mob);
        let amount = Amount::computed(|_, gates: &[f32]| gates.len());
        SpawnSystem::new(0, [Scheduler::all([Rule::new(A, Condition::all([]), amount, gates)])])
    }
    helios::gameloop! {
        fn update(gates: &[f32]);
        resources { Pool<Mob> = Pool::new(9) }
        events { frame PlanConfirmed<Mob>[1, hold] }
        commands { ScheduledPlan<Mob>[1] => SpawnManager::<Mob>::plan }
        managers { SpawnManager<Mob> = SpawnManager::new(1) }
        main { pass { SpawnSystem<Mob, [f32]> = spawner() } }
    }
    let mut game = GameLoop::new();
    game.update(FRAME, &[1.0, 7.0]);
    let places = game.resource::<Pool<Mob>>().values().iter().map(|mob| mob.position.xy());
    assert!(places.eq([[7.0, 0.0]; 2]));
}
