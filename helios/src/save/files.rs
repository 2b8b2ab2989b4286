//! Saves on a disk.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::{Error, ErrorKind, Report};

/// Writes a new file beside the old one, and renames it once it is on the disk.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        // The rename would replace a symbolic link, and not the save that it leads to.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if target.exists() && !target.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|cause| naming(path, "write", cause.into()))
}

pub(super) fn read(
    path: &Path,
    load: impl FnOnce(BufReader<File>) -> Result<Report, Error>,
) -> Result<Report, Error> {
    let file = File::open(path).map_err(Error::from);
    file.and_then(|file| load(BufReader::new(file))).map_err(|error| naming(path, "read", error))
}

fn naming(path: &Path, verb: &str, error: Error) -> Error {
    match error.kind() {
        kind @ ErrorKind::Io(_) => {
            Error::new(kind, format_args!("cannot {verb} `{}`: {error}", path.display()))
        }
        _ => error,
    }
}
