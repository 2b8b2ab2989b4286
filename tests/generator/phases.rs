//! Random phases, passes and commit points.

use std::fmt::Write as _;

use fastrand::Rng;

use crate::clock::Clock;
use crate::code::Code;
use crate::feature::Feature;
use crate::guards::Guards;
use crate::joined;
use crate::layout::{Entry, Head, Node, Pass, Phase};
use crate::mask::{Mask, STATES};
use crate::systems::{Role, Systems};

const FLAGS: [Feature; 5] = [
    Feature::PassEvents,
    Feature::FlushCommands,
    Feature::FlushManagers,
    Feature::ApplyStates,
    Feature::Structural,
];

/// More conditions than the macro keeps in one function.
const LARGE_PASS: usize = 33;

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
        let is_fixed = clock.is_some();
        let clock = clock.map_or_else(Code::default, Clock::code);
        let (options, (nodes, steps)) =
            systems.with_options((Feature::HeldByPhase, ""), |systems| body(systems, &features));
        let heading = format!("{}{name}{}{}", options.declared, filter.declared, clock.declared);
        let declared =
            format!("{heading} {{\n{}\n}}", joined(nodes.iter().map(Node::declaration), "\n"));
        systems.layout.phases.push(Phase { heading, is_fixed, nodes });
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

/// The nodes, and the builder's calls for them.
fn body(systems: &mut Systems, features: &[Feature]) -> (Vec<Node>, String) {
    let mut lines = Vec::new();
    for _ in 0..systems.rng.usize(1..=3) {
        let flags = commit(systems, &mut lines);
        let (options, (mut pass, built)) = systems
            .with_options((Feature::HeldByPass, "pass_"), |systems| {
                pass(systems, [features, &flags].concat())
            });
        pass.head.options = options.declared;
        lines.push((Node::Pass(pass), built + &options.built));
    }
    if systems.one_in(3) {
        commit(systems, &mut lines);
    }
    lines.into_iter().unzip()
}

/// Perhaps adds a commit point, and returns its flags.
fn commit(systems: &mut Systems, lines: &mut Vec<(Node, String)>) -> Vec<Feature> {
    let mut flags = FLAGS.to_vec();
    systems.rng.shuffle(&mut flags);
    flags.truncate(systems.rng.usize(0..=2));
    let names = |prefix| joined(flags.iter().map(|flag| format!("{prefix}{flag:?}")), " | ");
    let text = match flags[..] {
        [] => return flags,
        [Feature::PassEvents] => "commit".to_owned(),
        _ => format!("commit({})", names("")),
    };
    let swaps = flags.contains(&Feature::PassEvents) || flags.contains(&Feature::Structural);
    lines
        .push((Node::Commit { text, swaps }, format!("\n    .commit({})", names("CommitPoint::"))));
    flags
}

fn pass(systems: &mut Systems, mut features: Vec<Feature>) -> (Pass, String) {
    let filter = filter(systems, Feature::PassFilter, &mut features);
    let (mut guard, mut guards) = (Code::default(), Guards::new(&features));
    if systems.one_in(4) {
        guard = guards.next(systems, "pass_if", &mut features);
        features.push(Feature::PassCondition);
    }
    let is_parallel = systems.one_in(4);
    let count = systems.rng.usize(1..=3) + usize::from(is_parallel);
    let is_large = !is_parallel && systems.one_in(40);
    features.extend(is_large.then_some(Feature::SplitPass));
    let (mut entries, mut built) = entries(systems, &mut guards, count, is_parallel, &features);
    for number in 0..if is_large { LARGE_PASS } else { 0 } {
        let (system, guard) = (format!("mark::<{number}>"), format!("toss::<{number}>"));
        write!(built, "\n        .system(System::new({system}).run_if({guard}))").unwrap();
        entries.push(Entry {
            before: String::new(),
            system,
            after: format!(" if {guard}"),
            has_guard: true,
        });
    }
    let method = if is_parallel { "parallel_pass" } else { "pass" };
    let has_plain_guard = !guard.declared.is_empty() && guards.is_first_plain(systems);
    let head = Head { options: String::new(), filter: filter.declared, guard: guard.declared };
    let built = format!("\n    .{method}({}){}{built}", filter.built, guard.built);
    (Pass { is_parallel, head, has_plain_guard, entries }, built)
}

fn entries(
    systems: &mut Systems,
    guards: &mut Guards,
    count: usize,
    is_parallel: bool,
    shared: &[Feature],
) -> (Vec<Entry>, String) {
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
        let built = format!(
            "\n        .system(System::{boxed}({system}).label({label:?}){built}{})",
            options.built
        );
        let before = format!("{}{label}: ", options.declared);
        let has_guard = features.contains(&Feature::SystemCondition);
        vec![
            (Entry { before, system, after: declared, has_guard }, built);
            1 + usize::from(is_repeated)
        ]
    });
    entries.flatten().unzip()
}
