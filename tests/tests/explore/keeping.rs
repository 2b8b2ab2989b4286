//! A bug that has been found once stays a test.

use std::fs;

use helios::explore::Explorer;
use helios::prelude::*;
use helios::replay::Recorder;
use helios_tests::panics::panic_of;

use crate::shop::{Buy, RICH, Shop, explorer, is_solvent};

#[test]
fn a_kept_failure_is_played_first_until_it_is_fixed() {
    let folder = tempfile::tempdir().unwrap();
    let found = folder.path().join("new/found");
    let first = explorer(10).keep_in(&found).run().unwrap_err();
    let file = first.file().unwrap();
    assert_eq!(fs::read(file).unwrap(), first.recording());
    assert!(first.to_string().contains(file.to_str().unwrap()));

    let again = explorer(10).runs(0).keep_in(&found).run().unwrap_err();
    assert_eq!((again.file(), again.input_count()), (Some(file), 1));
    assert_eq!(fs::read_dir(&found).unwrap().count(), 1);

    // The fix is in `new`, so the recording's own start must not be used.
    assert_eq!(explorer(RICH).runs(0).keep_in(&found).run().unwrap().kept, 1);
}

#[test]
fn the_recording_of_a_player_is_played_from_its_own_start() {
    let folder = tempfile::tempdir().unwrap();
    let file = fs::File::create(folder.path().join("from a player")).unwrap();
    let mut game = Recorder::new(Shop::new(5), file).unwrap();
    game.send(Buy(6)).unwrap();
    game.run_frame(Duration::ZERO, ()).unwrap();
    game.finish().1.unwrap();
    fs::write(folder.path().join("README.md"), "Notes may lie beside the recordings.").unwrap();

    let explorer = Explorer::new(|| Shop::new(RICH)).invariant("no debt", is_solvent);
    let failure = explorer.keep_in(folder.path()).run().unwrap_err();
    assert!(failure.to_string().contains("send Buy(6)"), "{failure}");
}

#[test]
fn a_kept_file_that_cannot_be_played_does_not_pass() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.rec"), "not a recording").unwrap();
    panic_of(|| _ = explorer(RICH).keep_in(folder.path()).run())
        .assert_mentions(&["old.rec", "migrate or delete it"]);
}

#[test]
fn a_failure_that_cannot_be_kept_is_still_reported() {
    let folder = tempfile::tempdir().unwrap();
    let found = folder.path().join("found");
    // The folder's name is taken once the runs have begun.
    let explorer = explorer(10).invariant("takes the name", |_| fs::write(&found, "").is_ok());
    let failure = explorer.threads(1).keep_in(&found).run().unwrap_err();
    assert_eq!((failure.file(), failure.recording().is_empty()), (None, false));
    assert!(failure.to_string().contains("It has not been kept: cannot make"), "{failure}");
}
