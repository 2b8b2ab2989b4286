#![allow(unsafe_code)]

use core::fmt;
use core::marker::PhantomData;
use core::ptr::NonNull;

use super::Full;
use super::budget::Budget;
use super::buffer::RawBuffer;
use super::inlet::{Inlet, Progress};
use crate::blueprint::{Overflow, Scope};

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
    // Copies of what is behind the two pointers, so that a loop of pushes stays in registers.
    // `len` is written back on drop; forgetting the writer only leaks the events.
    data: NonNull<E>,
    len: usize,
    limit: usize,
    when_full: WhenFull,
    // Not references, because the same system's reader of a stream looks at the pending buffer.
    pending: *mut RawBuffer<E>,
    budget: *mut Budget,
    borrow: PhantomData<&'a mut RawBuffer<E>>,
}

/// What a writer does at its limit. A compiled loop knows this, and keeps only the one branch.
#[derive(Clone, Copy)]
pub(crate) enum WhenFull {
    Panic,
    Drop,
    Grow,
    /// A stream's limit may be out of date, so it looks again before it does any of those.
    LookAgain,
}

impl WhenFull {
    pub(crate) const fn of(scope: Scope, overflow: Overflow) -> Self {
        match (scope, overflow) {
            (Scope::Stream, _) => Self::LookAgain,
            (_, Overflow::Panic) => Self::Panic,
            (_, Overflow::Drop) => Self::Drop,
            (_, Overflow::Grow) => Self::Grow,
        }
    }
}

// SAFETY: `data` points into `pending`, which the writer borrows exclusively.
unsafe impl<E: Send> Send for EventWriter<'_, E> {}
// SAFETY: A shared writer gives access to no event.
unsafe impl<E: Sync> Sync for EventWriter<'_, E> {}

impl<E> EventWriter<'_, E> {
    /// # Safety
    ///
    /// While the writer lives, both pointers and `pending.data` are valid, and nothing else writes
    /// through them. The budget's limit is within the buffer's capacity. A stream's budget is
    /// that of an `Inlet<Progress>` which points to its cursors.
    #[inline]
    pub(super) unsafe fn new(
        pending: *mut RawBuffer<E>,
        budget: *mut Budget,
        when_full: WhenFull,
    ) -> Self {
        // SAFETY: Both pointers are valid.
        unsafe {
            Self {
                data: (*pending).data,
                len: (*pending).len,
                limit: (*budget).limit,
                when_full,
                pending,
                budget,
                borrow: PhantomData,
            }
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
        } else {
            // SAFETY: Only this writer uses the budget.
            let budget = unsafe { &mut *self.budget };
            match (self.when_full, budget.overflow) {
                (WhenFull::Drop, _) | (WhenFull::LookAgain, Overflow::Drop) => {
                    budget.dropped = budget.dropped.saturating_add(1);
                }
                _ => budget.events_overflow(),
            }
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
        if let WhenFull::Panic | WhenFull::Drop = self.when_full {
            return false;
        }
        // SAFETY: Only this writer changes the buffer. A reader keeps only a slice of earlier events,
        // and a stream that grows under its own writer's reader has those in another buffer.
        let pending = unsafe { &mut *self.pending };
        pending.len = self.len;
        // `self` must not reach the cold calls, or it would have to live in memory.
        if let WhenFull::LookAgain = self.when_full {
            // SAFETY: A stream's budget begins its inlet, which only this writer changes.
            let inlet = unsafe { &mut *self.budget.cast::<Inlet<Progress>>() };
            // SAFETY: The inlet points to the cursors, and no reader of a stream runs beside its
            // writer.
            unsafe { inlet.make_room_in_stream(pending) };
            (self.data, self.limit) = (pending.data, inlet.budget.limit);
            return self.len < self.limit;
        }
        // SAFETY: Only this writer uses the budget.
        let budget = unsafe { &mut *self.budget };
        while budget.limit <= self.len {
            budget.grow(pending);
        }
        (self.data, self.limit) = (pending.data, budget.limit);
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
        // SAFETY: The buffer is valid while the writer lives, and only the writer changes it.
        unsafe { (*self.pending).len = self.len };
    }
}

impl<E> fmt::Debug for EventWriter<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: The budget is valid while the writer lives, and `&self` keeps it unchanged.
        let name = unsafe { (*self.budget).name };
        f.debug_struct("EventWriter").field("event", &name).finish_non_exhaustive()
    }
}
