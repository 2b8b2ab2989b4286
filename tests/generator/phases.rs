//! Random phases, passes and commit points.

use fastrand::Rng;

use crate::clock::Clock;
use crate::code::Code;
use crate::feature::Feature;
use crate::guards::Guards;
use crate::joined;
use crate::mask::{Mask, STATES};
use crate::systems::{Role, Systems};

const FLAGS: [Feature; 5] = [
    Feature::PassEvents,
    Feature::FlushCommands,
    Feature::FlushManagers,
    Feature::ApplyStates,
    Feature::Structural,
];

/// A phase's heading and clock, which are chosen first because any system may take a pace.
pub type Outline = (&'static str, Option<Clock>);

pub fn outlines(rng: &mut Rng) -> Vec<Outline> {
    let mut names = vec!["pre", "phase physics", "main", "post", "phase render"];
    for _ in 0..rng.usize(1..=4) {
        names.remove(rng.usize(..names.len()));
    }
    let outline = |(index, name)| (name, (rng.u8(..5) < 2).then(|| Clock::random(rng, index)));
    names.into_iter().enumerate().map(outline).collect()
}

pub fn phases(systems: &mut Systems, outlines: &[Outline]) -> Code {
    let mut fixed_phases = 0;
    let phases = outlines.iter().map(|&(name, clock)| {
        let mut features = Vec::new();
        let filter = filter(systems, Feature::PhaseFilter, &mut features);
        if let Some(clock) = clock {
            fixed_phases += 1;
            features.extend(clock.features());
            features.extend((fixed_phases > 1).then_some(Feature::SecondFixedPhase));
        }
        let clock = clock.map_or_else(Code::default, Clock::code);
        let (options, body) =
            systems.with_options((Feature::HeldByPhase, ""), |systems| body(systems, &features));
        let heading = format!("{}{name}{}{}", options.declared, filter.declared, clock.declared);
        let Code { declared, built: steps } = body.under(&heading);
        let name = name.trim_start_matches("phase ");
        let phase = format!("Phase::new({name:?}).when({}){}", filter.built, clock.built);
        Code { declared, built: format!("\n.phase({phase}{}{steps})", options.built) }
    });
    Code::joined(phases, "\n")
}

fn filter(systems: &mut Systems, feature: Feature, features: &mut Vec<Feature>) -> Code {
    let mut masks = Vec::new();
    for state in STATES {
        if systems.one_in(5) {
            masks.push(Mask::of(state, &mut systems.rng).to_string());
        }
    }
    if masks.is_empty() {
        return Code { declared: String::new(), built: "()".to_owned() };
    }
    features.push(feature);
    let built = joined(masks.iter().map(|mask| format!("mask!({mask})")), ", ");
    let built = if masks.len() > 1 { format!("({built})") } else { built };
    Code { declared: format!("({})", masks.join(", ")), built }
}

fn body(systems: &mut Systems, features: &[Feature]) -> Code {
    let mut lines = Vec::new();
    for _ in 0..systems.rng.usize(1..=3) {
        let flags = commit(systems, &mut lines);
        let (options, pass) = systems.with_options((Feature::HeldByPass, "pass_"), |systems| {
            pass(systems, [features, &flags].concat())
        });
        lines.push(Code {
            declared: format!("    {}{}", options.declared, pass.declared),
            built: pass.built + &options.built,
        });
    }
    if systems.one_in(3) {
        commit(systems, &mut lines);
    }
    Code::joined(lines, "\n")
}

/// Perhaps adds a commit point, and returns its flags.
fn commit(systems: &mut Systems, lines: &mut Vec<Code>) -> Vec<Feature> {
    let mut flags = FLAGS.to_vec();
    systems.rng.shuffle(&mut flags);
    flags.truncate(systems.rng.usize(0..=2));
    let names = |prefix| joined(flags.iter().map(|flag| format!("{prefix}{flag:?}")), " | ");
    let declared = match flags[..] {
        [] => return flags,
        [Feature::PassEvents] => "    commit".to_owned(),
        _ => format!("    commit({})", names("")),
    };
    lines.push(Code { declared, built: format!("\n    .commit({})", names("CommitPoint::")) });
    flags
}

fn pass(systems: &mut Systems, mut features: Vec<Feature>) -> Code {
    let filter = filter(systems, Feature::PassFilter, &mut features);
    let (mut guard, mut guards) = (Code::default(), Guards::new(&features));
    if systems.one_in(4) {
        guard = guards.next(systems, "pass_if", &mut features);
        features.push(Feature::PassCondition);
    }
    let is_parallel = systems.one_in(4);
    let count = systems.rng.usize(1..=3) + usize::from(is_parallel);
    let Code { declared, built } = entries(systems, &mut guards, count, is_parallel, &features);
    let (keyword, method) =
        if is_parallel { ("parallel pass", "parallel_pass") } else { ("pass", "pass") };
    Code {
        declared: format!("{keyword}{}{} {{ {declared} }}", filter.declared, guard.declared),
        built: format!("\n    .{method}({}){}{built}", filter.built, guard.built),
    }
}

fn entries(
    systems: &mut Systems,
    guards: &mut Guards,
    count: usize,
    is_parallel: bool,
    shared: &[Feature],
) -> Code {
    // Entries of one rank share a label, and constraints follow the ranks, so there is no cycle.
    let ranks: Vec<_> = (0..count).map(|_| systems.rng.usize(..count)).collect();
    let pass = systems.definitions.len();
    let label = |rank: usize| format!("rank_{pass}_{rank}");

    let entries = ranks.iter().map(|&rank| {
        let mut features = shared.to_vec();
        features.extend(is_parallel.then_some(Feature::ParallelPass));
        let mut settings = Vec::new();
        let other = ranks[systems.rng.usize(..count)];
        if other != rank {
            let (word, feature) =
                if rank < other { ("before", Feature::Before) } else { ("after", Feature::After) };
            let label = label(other);
            settings.push(Code {
                declared: format!(" {word} {label}"),
                built: format!(".{word}({label:?})"),
            });
            features.push(feature);
            if ranks.iter().filter(|&&each| each == other).count() > 1 {
                features.push(Feature::SharedLabel);
            }
        }
        let is_repeated = systems.one_in(8);
        features.extend(is_repeated.then_some(Feature::ListedTwice));
        let (options, system) = systems.with_options((Feature::HeldByEntry, ""), |systems| {
            if systems.one_in(3) {
                features.push(Feature::SystemCondition);
                settings.push(guards.next(systems, "run_if", &mut features));
            }
            systems.define(Role::InPass, &features)
        });
        let (label, Code { declared, built }) = (label(rank), Code::joined(settings, ""));
        let boxed = if is_parallel { "parallel" } else { "new" };
        let entry = Code {
            declared: format!("{}{label}: {system}{declared}", options.declared),
            built: format!(
                "\n        .system(System::{boxed}({system}).label({label:?}){built}{})",
                options.built
            ),
        };
        vec![entry; 1 + usize::from(is_repeated)]
    });
    Code::joined(entries.flatten(), ", ")
}
