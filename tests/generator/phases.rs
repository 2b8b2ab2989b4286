//! Random phases, passes and commit points.

use crate::feature::Feature;
use crate::joined;
use crate::systems::{Role, STATES, Systems};

const FLAGS: [Feature; 5] = [
    Feature::PassEvents,
    Feature::FlushCommands,
    Feature::FlushManagers,
    Feature::ApplyStates,
    Feature::Structural,
];

pub fn phases(systems: &mut Systems) -> String {
    let mut names = vec!["pre", "phase physics", "main", "post", "phase render"];
    for _ in 0..systems.rng.usize(1..=4) {
        names.remove(systems.rng.usize(..names.len()));
    }
    let mut fixed_phases = 0;
    let phases = names.into_iter().map(|name| {
        let mut features = Vec::new();
        let filter = filter(systems, Feature::PhaseFilter, &mut features);
        let mut clock = String::new();
        if systems.one_in(3) {
            fixed_phases += 1;
            features.push(Feature::FixedPhase);
            features.extend((fixed_phases > 1).then_some(Feature::SecondFixedPhase));
            let (hz, max_steps) = (systems.rng.u32(30..=120), systems.rng.u32(1..=4));
            clock = format!(" fixed(hz = {hz}, max_steps = {max_steps})");
        }
        format!("{name}{filter}{clock} {{\n{}\n}}", body(systems, &features))
    });
    joined(phases, "\n")
}

pub fn mask(systems: &mut Systems, state: &str) -> String {
    let mut variants = ["Low", "Middle", "High"];
    systems.rng.shuffle(&mut variants);
    let [first, second, _] = variants;
    match systems.rng.u8(..6) {
        0 => format!("{state}::Any"),
        1 => format!("{state}::{first}"),
        2 | 3 => format!("!{state}::{first}"),
        _ => format!("{state}::{first} | {state}::{second}"),
    }
}

fn filter(systems: &mut Systems, feature: Feature, features: &mut Vec<Feature>) -> String {
    let mut masks = Vec::new();
    for state in STATES {
        if systems.one_in(5) {
            masks.push(mask(systems, state));
        }
    }
    if masks.is_empty() {
        return String::new();
    }
    features.push(feature);
    format!("({})", masks.join(", "))
}

fn body(systems: &mut Systems, features: &[Feature]) -> String {
    let mut lines = Vec::new();
    for _ in 0..systems.rng.usize(1..=3) {
        let flags = commit(systems, &mut lines);
        lines.push(pass(systems, [features, &flags].concat()));
    }
    if systems.one_in(3) {
        commit(systems, &mut lines);
    }
    lines.join("\n")
}

/// Perhaps adds a commit point, and returns its flags.
fn commit(systems: &mut Systems, lines: &mut Vec<String>) -> Vec<Feature> {
    let mut flags = FLAGS.to_vec();
    systems.rng.shuffle(&mut flags);
    flags.truncate(systems.rng.usize(0..=2));
    match flags[..] {
        [] => {}
        [Feature::PassEvents] => lines.push("    commit".to_owned()),
        _ => {
            let names = joined(flags.iter().map(|flag| format!("{flag:?}")), " | ");
            lines.push(format!("    commit({names})"));
        }
    }
    flags
}

fn pass(systems: &mut Systems, mut features: Vec<Feature>) -> String {
    let filter = filter(systems, Feature::PassFilter, &mut features);
    let mut guard = String::new();
    if systems.one_in(4) {
        let condition = systems.define(Role::Condition, &features);
        guard = guarded_by(systems, &condition, &mut features);
        features.push(Feature::PassCondition);
    }
    let is_parallel = systems.one_in(4);
    let count = systems.rng.usize(1..=3) + usize::from(is_parallel);
    let entries = entries(systems, count, is_parallel, &features);
    let keyword = if is_parallel { "parallel pass" } else { "pass" };
    format!("    {keyword}{filter}{guard} {{ {entries} }}")
}

fn guarded_by(systems: &mut Systems, condition: &str, features: &mut Vec<Feature>) -> String {
    let is_negated = systems.one_in(3);
    features.extend(is_negated.then_some(Feature::NegatedCondition));
    format!(" if {}{condition}", if is_negated { "!" } else { "" })
}

fn entries(systems: &mut Systems, count: usize, is_parallel: bool, shared: &[Feature]) -> String {
    // Entries of one rank share a label, and constraints follow the ranks, so there is no cycle.
    let ranks: Vec<_> = (0..count).map(|_| systems.rng.usize(..count)).collect();
    let pass = systems.definitions.len();
    let label = |rank: usize| format!("rank_{pass}_{rank}");
    let mut last_condition = None;

    let entries = ranks.iter().map(|&rank| {
        let mut features = shared.to_vec();
        features.extend(is_parallel.then_some(Feature::ParallelPass));
        let mut suffix = String::new();
        let other = ranks[systems.rng.usize(..count)];
        if other != rank {
            let (word, feature) =
                if rank < other { ("before", Feature::Before) } else { ("after", Feature::After) };
            suffix = format!(" {word} {}", label(other));
            features.push(feature);
            if ranks.iter().filter(|&&each| each == other).count() > 1 {
                features.push(Feature::SharedLabel);
            }
        }
        if systems.one_in(3) {
            let reused = last_condition.take().filter(|_| !systems.one_in(3));
            features.extend(reused.is_some().then_some(Feature::SharedCondition));
            features.push(Feature::SystemCondition);
            let condition = reused.unwrap_or_else(|| systems.define(Role::Condition, shared));
            suffix += &guarded_by(systems, &condition, &mut features);
            last_condition = Some(condition);
        }
        let is_repeated = systems.one_in(8);
        features.extend(is_repeated.then_some(Feature::ListedTwice));
        let system = systems.define(Role::InPass, &features);
        let entry = format!("{}: {system}{suffix}", label(rank));
        if is_repeated { format!("{entry}, {entry}") } else { entry }
    });
    joined(entries, ", ")
}
