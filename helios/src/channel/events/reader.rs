//! The parameter through which a system reads events.

use core::ops::Deref;
use core::{fmt, slice};

/// The events of type `E` that are visible to a system, in the order they were pushed.
///
/// It derefs to a slice, and `for event in reader` yields `&E`. Reading takes nothing away: every
/// reader sees every visible event, and no reader is shown one twice.
///
/// | Scope | An event is visible |
/// |---|---|
/// | `pass` | From the next `PassEvents` commit until the one after it, or the phase's end. |
/// | `phase` | Throughout the next phase. |
/// | `frame` | Throughout the next frame. In a fixed phase, in the first step after its push. |
/// | `stream` | To each reader, the next time that it runs. |
///
/// A reader that does not run while an event is visible misses it, unless the event is declared
/// with `hold`, or the reader has `#[hold]`.
///
/// ```
/// use helios::prelude::*;
///
/// struct Hit(u32);
///
/// fn score(hits: EventReader<Hit>, total: &mut u32) {
///     for Hit(points) in hits {
///         *total += points;
///     }
/// }
///
/// let mut total = 0;
/// score(helios::testing::reader(&[Hit(2), Hit(3)]), &mut total);
/// assert_eq!(total, 5);
/// ```
pub struct EventReader<'a, E> {
    events: &'a [E],
}

impl<'a, E> EventReader<'a, E> {
    #[inline]
    pub(crate) fn new(events: &'a [E]) -> Self {
        Self { events }
    }

    /// The events, borrowed for as long as the system runs rather than from the reader.
    #[inline]
    #[doc(alias = "read")]
    pub fn as_slice(self) -> &'a [E] {
        self.events
    }
}

impl<E> Clone for EventReader<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for EventReader<'_, E> {}

impl<E> Deref for EventReader<'_, E> {
    type Target = [E];

    #[inline]
    fn deref(&self) -> &[E] {
        self.events
    }
}

impl<'a, E> IntoIterator for EventReader<'a, E> {
    type Item = &'a E;
    type IntoIter = slice::Iter<'a, E>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.events.iter()
    }
}

impl<'a, E> IntoIterator for &EventReader<'a, E> {
    type Item = &'a E;
    type IntoIter = slice::Iter<'a, E>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.events.iter()
    }
}

impl<E: fmt::Debug> fmt::Debug for EventReader<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.events.fmt(f)
    }
}
