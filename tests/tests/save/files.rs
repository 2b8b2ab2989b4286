//! `save_file` and `load_file`.

use std::fs;
use std::io::ErrorKind::NotFound;

use helios::prelude::*;
use helios::save::{ErrorKind, Saves};

/// `serde` refuses a path that is not UTF-8, and a time before 1970.
type Moment = Option<std::time::SystemTime>;

gameloop! { #[save] struct Game; resources { u32, Moment } }

fn game(score: u32) -> Game {
    let mut game = Game::new();
    *game.resource_mut() = score;
    game
}

fn score(path: &std::path::Path) -> u32 {
    let mut game = Game::new();
    assert!(game.load_file(path).unwrap().is_exact());
    *game.resource()
}

#[test]
fn a_save_that_fails_leaves_the_old_one_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut later) = (folder.path().join("quick.save"), game(2));
    game(1).save_file(&path).unwrap();
    *later.resource_mut() = Some(std::time::UNIX_EPOCH - Duration::from_secs(1));
    assert_eq!(later.save_file(&path).unwrap_err().kind(), ErrorKind::Unsavable);
    assert_eq!((score(&path), fs::read_dir(&folder).unwrap().count()), (1, 1));
}

#[test]
fn a_failure_of_the_disk_names_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("absent").join("quick.save");
    for error in [game(1).save_file(&path).unwrap_err(), game(1).load_file(&path).unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::Io(NotFound));
        assert!(error.to_string().contains("quick.save"), "{error}");
    }
    assert!(
        game(1).save_file(&folder).unwrap_err().to_string().ends_with("it is not a regular file")
    );
}

#[cfg(unix)]
#[test]
fn a_save_keeps_the_permissions_and_follows_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["quick.save", "link"].map(|name| folder.path().join(name));
    game(1).save_file(&path).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&path, &link).unwrap();
    game(2).save_file(&link).unwrap();
    assert_eq!(
        (score(&path), fs::metadata(&path).unwrap().permissions().mode() & 0o777),
        (2, 0o640)
    );
}
