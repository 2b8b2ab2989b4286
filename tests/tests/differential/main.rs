//! Random loops give the same trace as static code, as its twin, from the public builder, and in plugins.
//!
//! The build script in `generator/` writes the loops, and says how to ask for more.

mod built;
#[macro_use]
mod driver;
mod entities;
#[path = "../../generator/feature.rs"]
mod feature;
mod inspecting;
mod probe;
mod saving;
mod shelf;
mod splitting;

/// What the generated code names.
mod prelude {
    pub use hecs::{With, Without};
    pub use helios::conditions::{changed, every, in_state};
    pub use helios::dynamic::{Builder, Command, Condition, Event, Loop, Phase, System};
    pub use helios::hecs::{Edits, Entity, Query, World};
    pub use helios::prelude::*;
    pub use helios::{CommitPoint, Local, Pace, Param, Parts, Transition, mask};

    pub use crate::built::Built;
    pub use crate::driver::{Case, Host, Subject, collect, offer};
    pub use crate::entities::{Mark, Tagged};
    pub use crate::feature::{Cut, Feature};
    pub use crate::probe::{Dial, Manner, Message, Probe, Sky, Tide, mark, toss};
    pub use crate::saving::Saving;
    pub use crate::shelf::{Shelf, Touch, Tray};
    pub use crate::splitting::Split;
}

#[allow(clippy::too_many_arguments, reason = "a random system may take up to sixteen")]
#[allow(clippy::too_many_lines, reason = "a random loop may be long")]
#[allow(clippy::type_complexity, reason = "so may the function that a call returns")]
#[allow(deprecated, reason = "random filters may contradict each other")]
#[allow(unsafe_code, reason = "a loop that is built in place is then taken as initialised")]
mod corpus {
    include!(concat!(env!("OUT_DIR"), "/corpus.rs"));
}

use std::collections::BTreeSet;

use crate::corpus::CASES;
use crate::driver::{Case, Constructor, FRAMES, play};
use crate::feature::Feature;

const SOURCE: &str = concat!(env!("OUT_DIR"), "/corpus.rs");
const RUNS_OF_EACH_LOOP: u64 = 4;

#[test]
fn every_loop_and_its_twin_leave_the_same_trace() {
    assert_same_traces("its twin", |case| Some(case.twin));
}

#[test]
fn every_loop_leaves_the_same_trace_when_it_comes_from_the_builder() {
    assert_same_traces("the builder's loop", |case| case.built);
}

fn assert_same_traces(name: &str, other: fn(&Case) -> Option<Constructor>) {
    for (case, other) in CASES.iter().filter_map(|case| Some((case, other(case)?))) {
        for run in 0..RUNS_OF_EACH_LOOP {
            let seed = case.seed * RUNS_OF_EACH_LOOP + run;
            let (ours, others) = (play(case.static_loop, seed).lines, play(other, seed).lines);
            assert_same_lines(case, name, seed, &ours, &others);
        }
    }
}

fn assert_same_lines(case: &Case, name: &str, seed: u64, ours: &[String], others: &[String]) {
    let same = ours.iter().zip(others).take_while(|(ours, others)| ours == others).count();
    assert_eq!(
        ours.get(same),
        others.get(same),
        "`seed_{}` in {SOURCE} parts from {name} with the input {seed}, after:\n{}",
        case.seed,
        ours[same.saturating_sub(40)..same].join("\n"),
    );
}

#[test]
fn the_loops_reach_every_feature_at_run_time() {
    let traces: Vec<_> = CASES.iter().map(|case| play(case.static_loop, case.seed)).collect();
    let is_rare = |feature: &&Feature| {
        traces.iter().filter(|trace| trace.reached.contains(feature)).count() < 2
    };
    let rare: Vec<_> = Feature::ALL.iter().filter(is_rare).collect();
    assert!(rare.is_empty(), "fewer than two of {} loops reach {rare:?}", CASES.len());
}

#[test]
fn the_traces_are_busy_and_depend_on_the_loop_and_its_input() {
    let mut distinct = BTreeSet::new();
    let (mut runs, mut deliveries) = (0, 0);
    for (case, seed) in CASES.iter().flat_map(|case| [(case, 0), (case, 1)]) {
        let lines = play(case.static_loop, seed).lines;
        runs += lines.iter().filter(|line| line.starts_with("system_")).count();
        deliveries += lines.iter().filter(|line| line.starts_with("  read [Message")).count();
        assert!(distinct.insert(lines), "`seed_{}` repeats another trace", case.seed);
    }
    let frames = distinct.len() * FRAMES;
    assert!(runs > 10 * frames, "{runs} systems ran in {frames} frames");
    assert!(deliveries > 3 * frames, "{deliveries} readers got events in {frames} frames");
}
