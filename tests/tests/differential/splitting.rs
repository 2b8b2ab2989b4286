//! Loops that are dealt out to plugins.

use crate::corpus::SPLITS;
use crate::driver::{Case, Constructor, play};
use crate::feature::Cut;
use crate::{RUNS_OF_EACH_LOOP, assert_same_lines};

pub struct Split {
    /// The loop in one piece.
    pub whole: Case,
    pub static_loop: Constructor,
    pub twin: Constructor,
    /// Whether it does nothing that the loop in one piece cannot.
    pub is_faithful: bool,
    pub cuts: &'static [Cut],
}

fn runs(split: &Split) -> impl Iterator<Item = u64> + use<> {
    let first = split.whole.seed * RUNS_OF_EACH_LOOP;
    first..first + RUNS_OF_EACH_LOOP
}

/// Statistics and panics put a plugin's name before its own types and systems.
fn without_plugins(line: &str) -> String {
    (1..10).fold(line.to_owned(), |line, plugin| line.replace(&format!("Plugin{plugin}::"), ""))
}

#[test]
fn a_split_loop_leaves_the_trace_of_the_loop_in_one_piece() {
    for split in SPLITS.iter().filter(|split| split.is_faithful) {
        for seed in runs(split) {
            let lines = play(split.static_loop, seed).lines;
            let lines: Vec<_> = lines.iter().map(|line| without_plugins(line)).collect();
            let whole = play(split.whole.static_loop, seed).lines;
            assert_same_lines(&split.whole, "its plugins", seed, &whole, &lines);
        }
    }
}

#[test]
fn a_split_loop_and_its_twin_leave_the_same_trace() {
    for split in SPLITS {
        for seed in runs(split) {
            let (ours, twins) = (play(split.static_loop, seed).lines, play(split.twin, seed).lines);
            assert_same_lines(&split.whole, "the twin of its plugins", seed, &ours, &twins);
        }
    }
}

#[test]
fn the_loops_are_cut_in_every_way() {
    let is_missing = |cut: &&Cut| !SPLITS.iter().any(|split| split.cuts.contains(cut));
    let missing: Vec<_> = Cut::ALL.iter().filter(is_missing).collect();
    assert!(missing.is_empty(), "none of {} loops has {missing:?}", SPLITS.len());
}
