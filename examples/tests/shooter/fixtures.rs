//! The games and the files of the first release. The files are never made again.

use crate::command_line::{shooter, text};

/// Seed 4, after 1,500 frames.
const SAVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shooter/fixtures/version-1.save");
/// The 180 frames after that.
const RECORDING: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shooter/fixtures/version-1.recording");

#[track_caller]
fn assert_summary(arguments: &[&str], summary: &str) {
    let output = shooter(&[&["--headless"], arguments].concat());
    assert_eq!((text(&output.stderr), text(&output.stdout).lines().next()), ("", Some(summary)));
}

#[test]
fn a_save_of_version_1_plays_on_as_it_did() {
    let summary = "seed 4, frames 3600, games 1, kills 244, best 97035";
    assert_summary(&["--load", SAVE, "--frames=2100"], summary);
}

#[test]
fn a_recording_of_version_1_plays_as_it_did() {
    assert_summary(&["--replay", RECORDING], "seed 4, frames 1680, games 1, kills 78, best 12965");
}

#[test]
fn each_seed_gives_the_game_that_it_always_gave() {
    assert_summary(&["--seed=0"], "seed 0, frames 3600, games 1, kills 260, best 100030");
    assert_summary(&["--seed=7"], "seed 7, frames 3600, games 1, kills 245, best 96830");
}
