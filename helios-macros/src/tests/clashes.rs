//! Declarations that parse, made from so few names that they clash. A mutant rarely gets past the
//! parser, so these are what reach the model with mistakes in them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::harness::{answer, assert_answers_well, gameloop, seeded};

/// Stands for one of the choices wherever it occurs in a template.
const CHOICES: &[(&str, &[&str])] = &[
    ("ENTRIES", &["", "ENTRY", "ENTRY, ENTRY", "ENTRY, ENTRY, ENTRY, ENTRY"]),
    ("ENTRY", &["SYSTEM", "SYSTEM ORDER", "SYSTEM ORDER ORDER", "SYSTEM if NAME"]),
    ("ORDER", &["before NAME", "after NAME", "after [NAME, NAME]"]),
    ("SYSTEM", &["NAME", "NAME", "LABEL: NAME", "TYPE = new()", "#[cfg(unix)] NAME"]),
    ("NAME", &["LABEL", "LABEL", "LABEL", "TYPE"]),
    ("LABEL", &["a", "b", "c"]),
    ("TYPE", &["A", "B", "C", "D", "E", "F"]),
    ("STEP", &["pass FILTER { ENTRIES }", "parallel pass if NAME { ENTRIES }", "commit"]),
    ("FILTER", &["", "", "(TYPE::On)", "(TYPE::On, !TYPE::Off)"]),
    ("PHASE", &["pre", "main", "post", "phase LABEL"]),
];

const SECTIONS: &[&str] = &[
    "#[dynamic(Twin)] #[derive(Clone)] struct Game; PHASE { STEP }",
    "fn update(lent: &mut TYPE);",
    "resources { LABEL: TYPE, TYPE = new() }",
    "states { LABEL: TYPE }",
    "events { frame TYPE[1], immediate TYPE[1] => [NAME] }",
    "commands { TYPE[1], TYPE[1] => NAME }",
    "managers { SYSTEM } startup { SYSTEM } enter(TYPE::On) { SYSTEM }",
    "PHASE FILTER { STEP }",
    "PHASE FILTER { STEP STEP }",
    "PHASE FILTER fixed(hz = 1) { STEP STEP }",
];

fn declaration() -> impl Strategy<Value = String> {
    vec(select(SECTIONS), 1..4).prop_perturb(|sections, mut rng| {
        let mut text = sections.join(" ");
        for (word, choices) in CHOICES.iter().cycle().take(2 * CHOICES.len()) {
            while text.contains(word) {
                text = text.replacen(word, choices[rng.random_range(0..choices.len())], 1);
            }
        }
        text
    })
}

/// For each system of a pass, the ones that it runs after.
fn constraints() -> impl Strategy<Value = Vec<Vec<usize>>> {
    (1..6_usize).prop_flat_map(|count| vec(vec(0..count, 0..2), count))
}

fn has_cycle(after: &[Vec<usize>]) -> bool {
    let step = |systems: Vec<usize>, _| systems.iter().flat_map(|&it| after[it].clone()).collect();
    !(0..after.len()).fold((0..after.len()).collect(), step).is_empty()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn gameloop_answers_any_clash(source in declaration()) {
        assert_answers_well(gameloop, &source);
    }

    #[test]
    fn exactly_the_cycles_are_refused_and_a_real_one_is_printed(after in constraints()) {
        let entry = |(system, others): (_, &Vec<_>)| {
            let others: Vec<_> = others.iter().map(|other| format!("s{other}")).collect();
            format!("s{system} after [{}]", others.join(", "))
        };
        let entries: Vec<_> = after.iter().enumerate().map(entry).collect();
        let refusals = answer(gameloop, &format!("main {{ pass {{ {} }} }}", entries.join(", ")));
        prop_assert_eq!(refusals.len(), usize::from(has_cycle(&after)));
        for (message, _) in refusals {
            let names = message.split("`s").skip(1);
            let cycle: Vec<usize> = names.map(|name| name[..1].parse().unwrap()).collect();
            prop_assert!(cycle.len() > 1 && cycle.first() == cycle.last(), "{}", message);
            prop_assert!(cycle.windows(2).all(|it| after[it[1]].contains(&it[0])), "{}", message);
        }
    }
}
