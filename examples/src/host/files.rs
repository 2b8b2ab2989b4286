//! Saves and recordings on disk. A file is replaced only by one that is whole.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use helios::replay::{Recorder, Replay};
use helios::save::{Report, Saves};
use tempfile::NamedTempFile;

use super::Outcome;
use crate::Shooter;

/// A failure as one line, such as `cannot load 'a.save': the file is truncated: it is empty`.
pub(super) fn explain(verb: &str, path: &Path, cause: impl Display) -> Box<dyn std::error::Error> {
    format!("cannot {verb} '{}': {cause}", path.display()).into()
}

/// A new file beside the one that it is to replace. Dropping it removes it.
struct Replacement {
    new: NamedTempFile,
    old: PathBuf,
}

impl Replacement {
    fn begin(path: &Path) -> io::Result<Self> {
        let old = match fs::canonicalize(path) {
            Ok(old) if old.is_file() => old,
            Ok(_) => return Err(io::Error::other("it is not a regular file")),
            Err(_) => std::path::absolute(path)?,
        };
        let folder = old.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
        Ok(Self { new: new?, old })
    }

    /// Until the rename the old file is untouched, and after it the new one is on the disk.
    fn finish(self) -> io::Result<()> {
        self.new.as_file().sync_all()?;
        self.new.persist(self.old)?;
        Ok(())
    }
}

/// Checks that a save could be written, so that a long run does not end in vain.
///
/// # Errors
/// Names the file, and says why not.
pub fn prepare_to_save(path: &Path) -> Outcome {
    Replacement::begin(path).map(drop).map_err(|cause| explain("save to", path, cause))
}

pub(super) fn save(game: &Shooter, path: &Path) -> Outcome {
    Ok(game.save_file(path)?)
}

/// The game that was saved in a file.
///
/// # Errors
/// Names the file, and says what is wrong with it.
pub fn load(path: &Path) -> Outcome<Shooter> {
    let load = || -> Outcome<Shooter> {
        let mut game = Shooter::new(0);
        accept(&game.load(BufReader::new(File::open(path)?))?, path)?;
        Ok(game)
    };
    load().map_err(|cause| explain("load", path, cause))
}

/// The file takes its name once it has the opening save, and then grows with each frame.
pub(super) fn record(game: Shooter, path: &Path) -> Outcome<Recorder<Shooter, File>> {
    let record = || -> Outcome<_> {
        let file = Replacement::begin(path)?;
        let recorder = Recorder::new(game, file.new.as_file().try_clone()?)?;
        file.finish()?;
        Ok(recorder)
    };
    record().map_err(|cause| explain("record to", path, cause))
}

pub(super) fn replay(path: &Path) -> Outcome<Replay<Shooter, File>> {
    let replay = || -> Outcome<_> {
        let replay = Replay::new(Shooter::new(0), File::open(path)?)?;
        accept(replay.report(), path)?;
        Ok(replay)
    };
    replay().map_err(|cause| explain("replay", path, cause))
}

/// A file from another version of the shooter is worth a warning. One from another game is no use.
fn accept(report: &Report, path: &Path) -> Outcome {
    if report.missing().iter().any(|name| name == "Bookmark") {
        return Err("it is from another game".into());
    }
    if !report.is_exact() {
        eprintln!("warning: '{}' is from another version: {report}", path.display());
    }
    Ok(())
}
