use core::fmt;

/// How far someone has read a channel whose events wait. For a phase event, the length of a lane.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub(super) position: usize,
    pub(super) waiter: Waiter,
}

/// Whom events wait for, to name when they fill their channel.
#[derive(Clone, Copy)]
pub enum Waiter {
    Reader(&'static str),
    Phase(&'static str),
}

impl Cursor {
    /// The one that has come least far, and the first of those.
    #[inline]
    pub(super) fn last_of(cursors: &[Self]) -> Option<&Self> {
        cursors.iter().min_by_key(|cursor| cursor.position)
    }
}

impl fmt::Display for Waiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reader(name) => write!(f, "the reader `{name}`"),
            Self::Phase(name) => write!(f, "the next step of the phase `{name}`"),
        }
    }
}
