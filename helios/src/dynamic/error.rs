use alloc::string::String;
use core::fmt;

/// Why a loop was not built, or an edit not made. It prints as the compile error would, with its fix
/// in the builder's terms.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A reader can never see an event.
    EmptyReader,
    /// A writer's events reach no reader.
    LostEvents,
    /// A system's parameters clash, or one is not allowed where the system runs.
    Parameter,
    /// A resource, event, command or state was not declared.
    Undeclared,
    /// A type or a phase is declared twice, or with settings that cannot work.
    Declaration,
    /// No system has the label, it could be the path of two functions, or no phase has the name.
    UnknownLabel,
    /// Constraints form a cycle or fail across passes, or phases are out of order.
    Ordering,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// What kind of mistake it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// The explanation has several lines, and `unwrap` should show them as such.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.kind, self.message)
    }
}

impl core::error::Error for Error {}
