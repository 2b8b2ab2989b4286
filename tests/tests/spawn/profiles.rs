use helios::spawn::{Amount, Profile, Rule, Scheduler};

use crate::field::{A, FRAME, Field, Level, Mob, Spawner, every, mob};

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
