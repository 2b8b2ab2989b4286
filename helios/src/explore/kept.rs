//! The folder of recordings that have failed before.
//!
//! The explorer names its own files `KIND-SEED-CHECKSUM.rec`, and plays their input into a new game of that
//! seed, so that a fix to `new` counts. Any other recording, such as a player's, begins from its own save.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::shrinking::{RELOADED_THROUGHOUT, with_reloads};
use super::sources::Drawn;
use super::trial::Kind;
use crate::inspect::Inspectable;
use crate::save::Error;

/// In a long recording, saving is tested before every so many frames.
const RELOAD_EVERY: usize = 31;

fn label(kind: Kind) -> alloc::string::String {
    format!("{kind:?}").to_lowercase()
}

/// The recordings, in the order of their names. Notes and hidden files may lie beside them.
pub(super) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(files),
        entries => entries?,
    };
    for entry in entries {
        let (path, mut signature) = (entry?.path(), Vec::new());
        if path.is_file()
            && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        {
            io::Read::read_to_end(&mut io::Read::take(File::open(&path)?, 8), &mut signature)?;
            let is_recording = signature == crate::encoding::FileKind::Recording.signature();
            files.extend(
                (is_recording || path.extension().is_some_and(|it| it == "rec")).then_some(path),
            );
        }
    }
    files.sort();
    Ok(files)
}

/// The seed of a recording's game, and its input.
pub(super) fn read<G: Inspectable>(file: &Path) -> Result<(u64, Drawn), Error> {
    let mut script = Drawn::read::<G>(File::open(file)?)?;
    let seed = seed_in(file);
    script.start = script.start.filter(|_| seed.is_none());
    Ok((
        seed.unwrap_or(0),
        with_reloads(
            &script,
            if script.frames() <= RELOADED_THROUGHOUT { 1 } else { RELOAD_EVERY },
        ),
    ))
}

fn seed_in(file: &Path) -> Option<u64> {
    let [kind, seed, checksum] = file.file_stem()?.to_str()?.split('-').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let kinds = [Kind::Panic, Kind::Error, Kind::Invariant, Kind::Nondeterminism, Kind::Unsaved];
    let is_own = kinds.into_iter().any(|it| label(it) == kind) && checksum.len() == 8;
    seed.parse().ok().filter(|_| is_own)
}

/// Writes the failure's recording, and tells the failure where it is or why it is not.
pub(super) fn keep(folder: &Path, seed: u64, Failure(details): &mut Failure) {
    let file = folder.join(format!(
        "{}-{seed}-{:08x}.rec",
        label(details.kind),
        crc32fast::hash(&details.recording)
    ));
    details.file.get_or_insert_with(|| {
        fs::create_dir_all(folder)
            .map_err(|cause| format!("cannot make `{}`: {cause}", folder.display()))?;
        crate::save::replace_file(&file, &details.recording).map_err(|error| error.to_string())?;
        Ok(file)
    });
}
