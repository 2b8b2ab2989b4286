use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tiny_skia::Pixmap;

pub fn shooter(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shooter"));
    command.args(arguments).env_remove("DISPLAY").output().unwrap()
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

pub fn scratch(name: &str) -> String {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name).to_str().unwrap().to_owned()
}

#[test]
fn one_seed_always_gives_the_same_summary_and_picture() {
    let run = |seed, file| {
        let file = scratch(file);
        let output =
            shooter(&["--headless", "--frames=500", "--seed", seed, "--screenshot", &file]);
        assert!(output.status.success(), "{}", text(&output.stderr));
        (output.stdout, fs::read(file).unwrap())
    };
    let (first, again, other) =
        (run("4", "first.png"), run("4", "again.png"), run("5", "other.png"));
    assert!(text(&first.0).starts_with("seed 4, frames 500, games 1"));
    assert!(first == again);
    assert!(first.1 != other.1);
    let picture = Pixmap::decode_png(&first.1).unwrap();
    assert_eq!((picture.width(), picture.height()), (1280, 720));
}

#[test]
fn a_bad_flag_is_named() {
    for (arguments, message) in [
        (&["--fames", "3"][..], "invalid option '--fames'"),
        (&["--frames", "many"], "'--frames' takes a whole number"),
        (&["--seed=-1"], "'--seed' takes a whole number"),
        (&["--screenshot"], "missing argument for option '--screenshot'"),
        (&["--replay=a", "--load=b"], "'--replay' cannot be combined"),
        (&["picture.png"], "unexpected argument \"picture.png\""),
    ] {
        let output = shooter(arguments);
        assert_eq!(output.status.code(), Some(2));
        assert!(text(&output.stderr).contains(message), "{}", text(&output.stderr));
    }
}

#[test]
fn an_unwritable_screenshot_is_reported_before_any_play() {
    let file = scratch("no-such-folder/picture.png");
    let output = shooter(&["--headless", "--screenshot", &file]);
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""));
    assert!(text(&output.stderr).contains(&format!("cannot write the screenshot '{file}'")));
}

#[test]
fn help_lists_the_flags() {
    let output = shooter(&["--help"]);
    assert!(output.status.success() && text(&output.stdout).contains("--screenshot FILE"));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_so_and_plays_headless() {
    let output = shooter(&["--frames", "10"]);
    assert!(text(&output.stderr).starts_with("No display"));
    assert!(output.status.success() && text(&output.stdout).starts_with("seed 0, frames 10"));
}

#[test]
fn a_recording_can_be_inspected() {
    let file = scratch("inspected.replay");
    assert!(shooter(&["--headless", "--frames=300", "--record", &file]).status.success());
    let output = shooter(&["inspect", &file, "why", "Score.points"]);
    let chain = text(&output.stdout);
    assert!(chain.contains("handled Damage::Shot") && chain.contains("read Hit"), "{chain}");
}
