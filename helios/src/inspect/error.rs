//! Why the inspector has no answer.

use alloc::string::{String, ToString};
use core::fmt::{self, Display};

/// A question that the inspector cannot answer. It prints as one line.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// Whether the question or the file is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The recording has no such frame, path or event. The command line exits with status 2.
    Question,
    /// A file cannot be read or written, or is not a recording of this game. The command line exits with status 1.
    File,
}

impl Error {
    pub(super) fn question(message: impl Display) -> Self {
        Self { kind: ErrorKind::Question, message: message.to_string() }
    }

    pub(super) fn file(message: impl Display) -> Self {
        Self { kind: ErrorKind::File, message: message.to_string() }
    }

    /// What is at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<crate::save::Error> for Error {
    fn from(error: crate::save::Error) -> Self {
        Self::file(error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::printable::Printable::line(&self.message).fmt(f)
    }
}

impl core::error::Error for Error {}
