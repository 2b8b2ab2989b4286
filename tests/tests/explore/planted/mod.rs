//! Small games, each with one kind of bug that a flag switches on.
//!
//! With the default settings, each bug is found, blamed on its system, and shrunk to the fewest inputs that
//! show it. Without its bug, each game passes.

pub mod determinism;
pub mod rules;
pub mod saving;
pub mod timing;

use helios::explore::{Failure, Kind, Summary};
use serde::{Deserialize, Serialize};

/// Whether the game has its bug.
#[derive(Serialize, Deserialize)]
pub struct Planted(pub bool);

/// Explores a game with or without its bug, in so many runs.
type Explore = fn(bool, usize) -> Result<Summary, Failure>;

/// The kind of a failure, its system, and its numbers of inputs and of frames.
type Expected = (Kind, &'static str, usize, usize);

const GAMES: [(Explore, Expected); 15] = [
    (rules::inventory::explore, (Kind::Panic, "use_item", 3, 1)),
    (rules::pause::explore, (Kind::Invariant, "run_clock", 1, 1)),
    (rules::new_game::explore, (Kind::Invariant, "restart", 4, 2)),
    (rules::bank::explore, (Kind::Error, "deposit", 2, 1)),
    (rules::stale_target::explore, (Kind::Panic, "aim", 2, 2)),
    (timing::stall::explore, (Kind::Panic, "spawn_drops", 0, 1)),
    (timing::tunnel::explore, (Kind::Invariant, "fly", 1, 1)),
    (timing::zero_delta::explore, (Kind::Invariant, "measure", 0, 1)),
    (timing::held_key::explore, (Kind::Panic, "charge", 0, 26)),
    (determinism::hash_map::explore, (Kind::Nondeterminism, "choose_leader", 2, 1)),
    (determinism::global::explore, (Kind::Nondeterminism, "number_guests", 1, 1)),
    (determinism::wall_clock::explore, (Kind::Nondeterminism, "roll", 1, 1)),
    (determinism::shared::explore, (Kind::Nondeterminism, "draw_for_north", 1, 1)),
    (saving::skipped_resource::explore, (Kind::Unsaved, "score", 2, 2)),
    (saving::skipped_field::explore, (Kind::Unsaved, "shoot", 2, 2)),
];

const DEFAULT_RUNS: usize = 100;

#[test]
fn each_bug_is_found_blamed_and_shrunk() {
    let mut wrong = Vec::new();
    for (explore, expected) in GAMES {
        let failure = explore(true, DEFAULT_RUNS).expect_err(expected.1);
        let system = failure.system().map_or("nobody", |system| system.name);
        if (failure.kind(), system, failure.input_count(), failure.frames()) != expected {
            wrong.push(format!("expected {expected:?}, and got:\n{failure}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn assert_all_pass(runs: usize) {
    for (explore, _) in GAMES {
        assert_eq!(explore(false, runs).unwrap().runs, runs);
    }
}

#[test]
fn a_game_without_its_bug_passes() {
    assert_all_pass(6);
}

#[test]
#[ignore = "it takes a minute, even with `--release`"]
fn a_game_without_its_bug_passes_ten_thousand_runs() {
    assert_all_pass(10_000);
}
