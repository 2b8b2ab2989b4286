#![allow(unsafe_code)]

use core::fmt;
use core::ptr::NonNull;

use super::Full;
use super::budget::Budget;
use super::buffer::RawBuffer;
use crate::blueprint::Overflow;

/// A system's handle for pushing events of type `E`.
///
/// Readers see them after the next swap of the event's scope; see [`EventReader`](super::EventReader).
///
/// ```
/// use helios::prelude::*;
///
/// struct Shot;
///
/// fn fire(mut shots: EventWriter<Shot>) {
///     shots.push(Shot);
///     assert!(shots.try_push(Shot).is_err()); // The capacity is 1.
/// }
///
/// gameloop! {
///     events { extern frame Shot[1] }
///     main { pass { fire } }
/// }
///
/// let mut game = GameLoop::new();
/// game.update(Duration::ZERO);
/// assert_eq!(game.events::<Shot>().len(), 1);
/// ```
pub struct EventWriter<'a, E> {
    // Copies of what is behind the two references, so that a loop of pushes stays in registers.
    // `len` is written back on drop; forgetting the writer only leaks the events.
    data: NonNull<E>,
    len: usize,
    limit: usize,
    overflow: Overflow,
    pending: &'a mut RawBuffer<E>,
    budget: &'a mut Budget,
}

// SAFETY: `data` points into `pending`, which the writer borrows exclusively.
unsafe impl<E: Send> Send for EventWriter<'_, E> {}
// SAFETY: A shared writer gives access to no event.
unsafe impl<E: Sync> Sync for EventWriter<'_, E> {}

impl<'a, E> EventWriter<'a, E> {
    /// # Safety
    ///
    /// `pending.data` is valid for `'a`, and `budget.limit` is within its capacity.
    #[inline]
    pub(super) unsafe fn new(
        pending: &'a mut RawBuffer<E>,
        budget: &'a mut Budget,
        overflow: Overflow,
    ) -> Self {
        Self {
            data: pending.data,
            len: pending.len,
            limit: budget.limit,
            overflow,
            pending,
            budget,
        }
    }

    /// Replaces what was loaded with the constants that the plan has for it, so that the optimiser
    /// can drop the tests of a few pushes.
    ///
    /// # Safety
    ///
    /// `limit` is the channel's limit.
    #[inline]
    pub(crate) unsafe fn assume(&mut self, limit: Option<usize>, is_empty: bool) {
        if let Some(limit) = limit {
            debug_assert_eq!(self.limit, limit);
            self.limit = limit;
        }
        if is_empty {
            debug_assert_eq!(self.len, 0);
            self.len = 0;
        }
    }

    /// Pushes an event. If the channel is full, it does what the event's declaration says: with
    /// `grow` it allocates, and with `drop` it drops this event and counts it in `stats()`.
    ///
    /// # Panics
    ///
    /// If the channel is full and was declared with neither.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, event: E) {
        if self.has_room() {
            self.write(event);
        } else if let Overflow::Drop = self.overflow {
            self.budget.dropped = self.budget.dropped.saturating_add(1);
        } else {
            self.budget.events_overflow();
        }
    }

    /// Pushes an event, if it fits or the event was declared with `grow`.
    ///
    /// # Errors
    ///
    /// Hands the event back if the channel is full.
    #[inline]
    pub fn try_push(&mut self, event: E) -> Result<(), Full<E>> {
        if self.has_room() {
            self.write(event);
            Ok(())
        } else {
            Err(Full(event))
        }
    }

    /// Calls [`push`](Self::push) for each of the events.
    ///
    /// # Panics
    ///
    /// As `push` does. The events before the one that did not fit stay pushed.
    #[inline]
    #[track_caller]
    pub fn extend(&mut self, events: impl IntoIterator<Item = E>) {
        for event in events {
            self.push(event);
        }
    }

    #[inline]
    fn has_room(&mut self) -> bool {
        if self.len < self.limit {
            return true;
        }
        let Overflow::Grow = self.overflow else { return false };
        self.pending.len = self.len;
        // `self` must not reach the cold call, or it would have to live in memory.
        while self.budget.limit <= self.len {
            self.budget.grow(self.pending);
        }
        (self.data, self.limit) = (self.pending.data, self.budget.limit);
        true
    }

    #[inline]
    fn write(&mut self, event: E) {
        // SAFETY: Both callers have checked that `len < limit`, which is within the capacity.
        unsafe { self.data.add(self.len).write(event) };
        self.len += 1;
    }
}

impl<E> Drop for EventWriter<'_, E> {
    #[inline]
    fn drop(&mut self) {
        self.pending.len = self.len;
    }
}

impl<E> fmt::Debug for EventWriter<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EventWriter").field("event", &self.budget.name).finish_non_exhaustive()
    }
}
