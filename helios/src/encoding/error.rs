use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};
use std::io;

/// A message can quote a file, which can hold anything. It is cut at this many characters.
const LONGEST_MESSAGE: usize = 1000;

/// Why a loop was not saved, loaded, recorded or replayed. It prints as one line.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    item: Option<String>,
    divergence: Option<Divergence>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The reader or the writer failed.
    Io(io::ErrorKind),
    /// The file is not a save, or not a recording, whichever was asked for.
    WrongKind,
    /// The file has a later version of the format.
    LaterFormat,
    /// The file ends too soon.
    Truncated,
    /// A checksum does not match, or the file contradicts itself.
    Damaged,
    /// An item does not fit this loop: it has another type or an unknown variant, or is beyond a
    /// capacity.
    Mismatch,
    /// An item cannot be saved as it is now.
    Unsavable,
    /// The loop is poisoned, or has been shut down.
    Stopped,
    /// An event or a command did not fit into its channel.
    Full,
    /// A replay differs from its recording; see [`Error::divergence`].
    Diverged,
}

/// Where a replay first differs from its recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The frame after which a checksum differs, as [`Time::frame`](crate::Time::frame) counts.
    pub frame: u64,
    /// How many frames just before that one have no checksum, and so may be to blame too.
    pub unchecked: u64,
    /// The names of the items that differ.
    pub items: Vec<String>,
    /// The systems that can write them.
    pub systems: Vec<String>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        let (whole, mut message) = (message.to_string(), String::new());
        let mut characters = whole.chars();
        for character in characters.by_ref().take(LONGEST_MESSAGE) {
            if character.is_control() {
                message.extend(character.escape_default());
            } else {
                message.push(character);
            }
        }
        message.extend(characters.next().map(|_| '…'));
        Self(Box::new(Details { kind, message, item: None, divergence: None }))
    }

    pub(crate) fn about(mut self, item: &str) -> Self {
        self.0.item = Some(item.into());
        self
    }

    pub(crate) fn unsavable(item: &str, cause: impl Display) -> Self {
        Self::new(ErrorKind::Unsavable, format_args!("cannot save `{item}`: {cause}")).about(item)
    }

    pub(crate) fn mismatch(item: &str, cause: impl Display) -> Self {
        Self::new(ErrorKind::Mismatch, format_args!("cannot load `{item}`: {cause}")).about(item)
    }

    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::new(ErrorKind::Damaged, format_args!("the file is damaged: {cause}"))
    }

    pub(crate) fn diverged(divergence: Divergence) -> Self {
        let Divergence { frame, unchecked, items, systems } = &divergence;
        let when = match unchecked {
            0 => alloc::format!("in frame {frame}"),
            _ => alloc::format!(
                "in one of the frames {} to {frame}",
                frame.saturating_sub(*unchecked)
            ),
        };
        let verb = if items.len() == 1 { "differs" } else { "differ" };
        let writers = match &**systems {
            [] => "which no system can write".into(),
            _ => alloc::format!("which can be written by `{}`", systems.join("`, `")),
        };
        let items = items.join("`, `");
        let message =
            format_args!("the replay diverges {when}: `{items}` {verb}, {writers}").to_string();
        let mut error = Self::new(ErrorKind::Diverged, message);
        error.0.item = divergence.items.first().cloned();
        error.0.divergence = Some(divergence);
        error
    }

    /// What kind of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the item that it concerns, if there is one.
    pub fn item(&self) -> Option<&str> {
        self.0.item.as_deref()
    }

    /// The details of an [`ErrorKind::Diverged`].
    pub fn divergence(&self) -> Option<&Divergence> {
        self.0.divergence.as_ref()
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl core::error::Error for Error {}
