//! Positions among a channel's events.

use core::fmt;

/// How far a reader or a fixed phase has read a log. For a phase event, the length of a lane.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub(super) position: usize,
    pub(super) waiter: Waiter,
}

impl Cursor {
    /// The first of the cursors that have read least.
    #[inline]
    pub(super) fn slowest(cursors: &[Self]) -> Option<&Self> {
        cursors.iter().min_by_key(|cursor| cursor.position)
    }
}

/// The owner of a cursor, which a panic names when the events that wait for it fill the channel.
#[derive(Clone, Copy)]
pub enum Waiter {
    /// A system or a condition.
    Reader(&'static str),
    /// A fixed phase, whose readers share the cursor.
    Phase(&'static str),
}

impl fmt::Display for Waiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reader(name) => write!(f, "the reader `{name}`"),
            Self::Phase(name) => write!(f, "the next step of the phase `{name}`"),
        }
    }
}

/// Some neighbouring events of a buffer. Unlike a `Range`, it is `Copy`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Span {
    pub(super) const EMPTY: Self = Self { start: 0, end: 0 };

    /// A destructor's panic can leave a span beyond its buffer. The host may still look, so such a
    /// span gives no events rather than a second panic.
    #[inline]
    pub(super) fn of<E>(self, events: &[E]) -> &[E] {
        events.get(self.start..self.end).unwrap_or_default()
    }
}
