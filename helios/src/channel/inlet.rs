//! The part of an event's channel that its writer borrows, and what a push does at the limit.
//!
//! These functions are `#[inline]` though cold, and pass the head to no other. The optimiser then
//! sees that its address does not escape, so that storing an event cannot change it.
#![allow(unsafe_code)]

use core::alloc::Layout;
use core::ptr::NonNull;

use super::budget::Budget;
use super::buffer::Head;
use super::progress::Progress;
use super::shape::Shape;
use crate::blueprint::Overflow;

/// What is kept in the head of the pending buffer.
#[derive(Clone, Copy)]
pub(crate) struct Inlet {
    pub(super) budget: Budget,
    /// While a writer lives: the address that its position counts from, in steps of [`stride`].
    pub(super) origin: *mut u8,
    /// While a writer lives: the channel's progress, if it has that part.
    pub(super) progress: Option<NonNull<Progress>>,
}

// SAFETY: The pointers are followed only by a writer, which has the channel to itself.
unsafe impl Send for Inlet {}
// SAFETY: Nothing follows them through a shared reference.
unsafe impl Sync for Inlet {}

/// Whether a push has room, and where its position then counts from.
pub(super) struct Verdict {
    pub(super) fits: bool,
    /// The writer itself stores this in the head, and loads it before it tests for room. Only so
    /// does the optimiser keep it in a register through a loop of pushes.
    pub(super) origin: *mut u8,
}

/// Events of no size are counted by address too.
pub(super) const fn stride(event: Layout) -> usize {
    if event.size() == 0 { 1 } else { event.size() }
}

impl Head<Inlet> {
    /// Whether an event fits at `position`, which is past the limit that its writer began with. If
    /// not, the position is given up: from the new origin, the next one stands for the same index.
    ///
    /// # Safety
    ///
    /// The caller is the channel's writer, at `position`, and its events have this layout.
    #[cold]
    #[inline]
    pub(super) unsafe fn try_make_room(&mut self, position: isize, event: Layout) -> Verdict {
        // SAFETY: This is the writer.
        let fits = unsafe { self.look_again(position, event) };
        self.verdict(fits, event)
    }

    /// The same, but an event that does not fit is counted as dropped, or is a panic.
    ///
    /// # Safety
    ///
    /// As for [`try_make_room`](Self::try_make_room).
    #[cold]
    #[inline]
    #[track_caller]
    pub(super) unsafe fn make_room(&mut self, position: isize, event: Layout) -> Verdict {
        // SAFETY: This is the writer.
        if unsafe { self.look_again(position, event) } {
            return self.verdict(true, event);
        }
        let Inlet { budget, progress, .. } = &mut self.extra;
        if budget.overflow != Overflow::Drop {
            // SAFETY: The writer has the progress to itself.
            budget.events_overflow(progress.and_then(|it| unsafe { it.as_ref() }.waiter));
        }
        budget.dropped = budget.dropped.saturating_add(1);
        self.verdict(false, event)
    }

    #[inline]
    fn verdict(&self, fits: bool, event: Layout) -> Verdict {
        let origin = self.extra.origin.wrapping_sub(if fits { 0 } else { stride(event) });
        Verdict { fits, origin }
    }

    /// Stores the writer's length, and tells whether that is below the limit once a stream has
    /// looked at its readers, and a channel that may has grown.
    #[inline]
    unsafe fn look_again(&mut self, position: isize, event: Layout) -> bool {
        assert!(position < isize::MAX, "a system has made `isize::MAX` pushes past the capacity");
        let distance = position.cast_unsigned().wrapping_mul(stride(event));
        let used =
            self.extra.origin.wrapping_add(distance).addr().wrapping_sub(self.block.data.addr());
        self.len = used / stride(event);
        // SAFETY: The writer has the progress to itself.
        let mut progress = self.extra.progress.map(|mut it| unsafe { it.as_mut() });
        loop {
            let capacity = self.extra.budget.capacity;
            if let Some(progress) = &mut progress
                && progress.shape.is_stream()
            {
                // SAFETY: The writer has set `cursors`, and no reader of a stream runs beside it.
                unsafe { progress.look_at_readers(self.len, capacity, self.block.capacity) };
            }
            let fits = self.len < progress.as_ref().map_or(capacity, |it| it.limit);
            if fits || self.extra.budget.overflow != Overflow::Grow {
                return fits;
            }
            // SAFETY: A reader keeps only a slice of earlier events, and a stream that grows under
            // its own writer's reader has those in another buffer.
            unsafe { self.grow(progress.as_deref_mut(), event) };
            self.extra.origin = self.block.data.wrapping_add(used).wrapping_sub(distance);
        }
    }

    /// Doubles the capacity.
    ///
    /// # Safety
    ///
    /// The channel was declared to grow, so it is on the heap. Its events have this layout, and
    /// nothing borrows the pending ones.
    #[inline]
    pub(super) unsafe fn grow(&mut self, progress: Option<&mut Progress>, event: Layout) {
        let (before, capacity) = (self.extra.budget.capacity, self.extra.budget.doubled());
        let room =
            progress.as_ref().map_or(capacity, |it| Shape { capacity, ..it.shape }.pending());
        // SAFETY: The buffer is on the heap, and holds such events.
        unsafe { self.reserve(event, room) };
        self.extra.budget.capacity = capacity;
        if let Some(progress) = progress {
            progress.limit += before;
        }
    }
}
