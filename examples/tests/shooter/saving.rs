//! `--save`, `--load`, `--record` and `--replay`.

use std::fs;
use std::process::Command;

use helios_examples::Shooter;
use helios_examples::host::bot::Bot;
use helios_examples::host::headless::{self, FRAME};
use helios_tests::allocations;

use crate::command_line::{scratch, shooter, text};

/// The summary and the picture at the end of a headless run.
fn ending(picture: &str, arguments: &[&str]) -> (String, Vec<u8>) {
    let picture = scratch(picture);
    let output = shooter(&[&["--headless", "--screenshot", &picture], arguments].concat());
    assert!(output.status.success() && output.stderr.is_empty(), "{}", text(&output.stderr));
    (text(&output.stdout).into(), fs::read(picture).unwrap())
}

#[track_caller]
fn assert_fails(arguments: &[&str], line: &str) {
    let output = shooter(&[&["--headless"], arguments].concat());
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""));
    assert_eq!(text(&output.stderr), format!("error: {line}\n"));
}

#[test]
fn a_run_ends_as_its_replay_does_and_as_its_two_halves_do() {
    let (recording, save) = (scratch("whole.replay"), scratch("half.save"));
    let whole = ending("whole.png", &["--seed=4", "--record", &recording]);
    assert!(whole.0.starts_with("seed 4, frames 3600, "), "{}", whole.0);
    assert!(ending("replayed.png", &["--replay", &recording]) == whole);

    let half = ending("half.png", &["--seed=4", "--frames=1800", "--save", &save]);
    assert!(half != whole && ending("loaded.png", &["--frames=0", "--load", &save]) == half);
    assert!(ending("halves.png", &["--frames=1800", "--load", &save]) == whole);
}

#[test]
fn a_bad_file_gets_one_line() {
    let (good, bad) = (scratch("good.save"), scratch("bad.save"));
    assert!(shooter(&["--headless", "--frames=100", "--save", &good]).status.success());
    let bytes = fs::read(&good).unwrap();

    fs::write(&bad, &bytes[..40]).unwrap();
    assert_fails(
        &["--load", &bad],
        &format!("cannot load '{bad}': the file is truncated: it ends in `Time`"),
    );
    fs::write(&bad, "high scores").unwrap();
    assert_fails(&["--load", &bad], &format!("cannot load '{bad}': the file is not a helios save"));
    assert_fails(
        &["--replay", &good],
        &format!("cannot replay '{good}': the file is a save, not a recording"),
    );

    helios::gameloop! {
        #[save]
        struct Chess;
    }
    Chess::new().save(fs::File::create(&bad).unwrap()).unwrap();
    assert_fails(&["--load", &bad], &format!("cannot load '{bad}': it is from another game"));

    let folder = scratch("");
    assert_fails(
        &["--save", &folder],
        &format!("cannot save to '{folder}': it is not a regular file"),
    );
}

#[test]
fn a_recording_that_was_cut_short_plays_up_to_the_cut() {
    let file = scratch("cut.replay");
    assert!(shooter(&["--headless", "--frames=100", "--record", &file]).status.success());
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 1]).unwrap();
    let output = shooter(&["--headless", "--replay", &file]);
    assert!(output.status.success() && text(&output.stdout).starts_with("seed 0, frames 100,"));
    assert_eq!(text(&output.stderr), format!("warning: '{file}' was cut short\n"));
}

/// A limit on the size of files stands in for a full disk.
#[test]
#[cfg(unix)]
fn a_save_that_does_not_fit_on_the_disk_leaves_the_previous_one() {
    let folder = scratch("full-disk");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).unwrap();
    let file = format!("{folder}/game.save");
    fs::write(&file, "the previous save").unwrap();
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" --headless --frames 1 --save \"$1\"";
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_shooter"), &file])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        text(&output.stderr).starts_with(&format!("error: cannot write `{file}`: File too large"))
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), "the previous save");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_frames_after_a_load_allocate_nothing() {
    let (mut game, mut file) = (Shooter::new(2), Vec::new());
    headless::play(&mut game, 2, Some(300));
    game.save(&mut file).unwrap();
    let (mut game, mut bot) = (Shooter::new(0), Bot::new(0));
    assert!(game.load(&*file).unwrap().is_exact());
    let allocations = allocations::count(|| {
        for _ in 0..3000 {
            let input = bot.play(&mut game);
            game.update(FRAME, &input);
        }
    });
    assert_eq!(allocations, 0);
}
