//! What a push does once its writer has reached the limit that it began with.
//!
//! These functions are `#[inline]` although they are cold, and pass the buffer's head to no other
//! function. Only then can the optimiser see that the head's address does not escape, and so that
//! storing an event cannot change the head.
#![allow(unsafe_code)]

use core::alloc::Layout;
use core::ptr::{self, NonNull};

use super::cursor::Waiter;
use super::limit::PushLimit;
use crate::blueprint::{Dialect, Overflow};
use crate::channel::advice::Advice;
use crate::channel::budget::Budget;
use crate::channel::buffer::Head;

/// What a writer needs beside the buffer itself. It is kept in the head of the pending buffer, so
/// that the writer reaches everything through one reference.
#[derive(Clone, Copy)]
pub(super) struct WriterState {
    pub(super) budget: Budget,
    /// While a writer lives: the address that its position counts from, in steps of [`stride`].
    pub(super) origin: *mut u8,
    /// While a writer lives: the channel's limit, if that can differ from its capacity.
    pub(super) limit: Option<NonNull<PushLimit>>,
}

// SAFETY: The pointers lead into the channel itself, and only its one writer follows them.
unsafe impl Send for WriterState {}
// SAFETY: Nothing follows the pointers through a shared reference.
unsafe impl Sync for WriterState {}

impl WriterState {
    #[inline]
    pub(super) fn new(budget: Budget) -> Self {
        Self { budget, origin: ptr::null_mut(), limit: None }
    }
}

/// Whether a push has room, and the address that its position then counts from.
pub(super) struct Placement {
    pub(super) fits: bool,
    /// The writer itself stores this in the head, and loads it before it tests for room. Only so
    /// does the optimiser keep it in a register through a loop of pushes.
    pub(super) origin: *mut u8,
}

/// The distance between the addresses of two events. A writer counts its events by address, so
/// those of no size are given one byte.
pub(super) const fn stride(event: Layout) -> usize {
    if event.size() == 0 { 1 } else { event.size() }
}

impl Head<WriterState> {
    /// Finds out whether an event fits at `position`, for `try_push`.
    ///
    /// # Safety
    ///
    /// The caller is the channel's writer, at `position`, and its events have this layout.
    #[cold]
    #[inline]
    pub(super) unsafe fn try_make_room(&mut self, position: isize, event: Layout) -> Placement {
        // SAFETY: It asks the same as this function does.
        let fits = unsafe { self.find_room(position, event) };
        self.placement(fits, event)
    }

    /// The same for `push`: an event that does not fit is counted as dropped, or is a panic.
    ///
    /// # Safety
    ///
    /// As for [`try_make_room`](Self::try_make_room).
    #[cold]
    #[inline]
    #[track_caller]
    pub(super) unsafe fn make_room(&mut self, position: isize, event: Layout) -> Placement {
        // SAFETY: It asks the same as this function does.
        if unsafe { self.find_room(position, event) } {
            return self.placement(true, event);
        }
        let WriterState { budget, limit, .. } = &mut self.extra;
        if budget.overflow != Overflow::Drop {
            // SAFETY: The pointer was set for this writer, which has the limit to itself.
            let waiter = limit.and_then(|limit| unsafe { limit.as_ref() }.waiter);
            overflow(budget.name, budget.capacity, waiter, budget.dialect);
        }
        budget.dropped = budget.dropped.saturating_add(1);
        self.placement(false, event)
    }

    /// A writer's position goes up even for an event that does not fit. So the origin then moves
    /// back by one event, and the next position stands for the same place.
    #[inline]
    fn placement(&self, fits: bool, event: Layout) -> Placement {
        let origin = self.extra.origin.wrapping_sub(if fits { 0 } else { stride(event) });
        Placement { fits, origin }
    }

    /// Stores the writer's length, and tells whether one more event fits: because a stream's readers
    /// have moved on, or because the channel may grow.
    ///
    /// # Safety
    ///
    /// As for [`try_make_room`](Self::try_make_room).
    #[inline]
    unsafe fn find_room(&mut self, position: isize, event: Layout) -> bool {
        assert!(position < isize::MAX, "a system has made `isize::MAX` pushes past the capacity");
        let distance = position.cast_unsigned().wrapping_mul(stride(event));
        let used =
            self.extra.origin.wrapping_add(distance).addr().wrapping_sub(self.block.data.addr());
        self.len = used / stride(event);
        // SAFETY: The pointer was set for this writer, which has the limit to itself.
        let mut limit = self.extra.limit.map(|mut limit| unsafe { limit.as_mut() });
        loop {
            let capacity = self.extra.budget.capacity;
            if let Some(limit) = &mut limit
                && limit.shape.is_stream()
                && limit.shape.waits
            {
                // SAFETY: `Events::writer` has set `cursors`. No other system is reading the
                // stream, and this one's readers were all made before it began.
                unsafe { limit.look_at_readers(capacity, self.block.capacity) };
            }
            let fits = self.len < limit.as_ref().map_or(capacity, |limit| limit.max_len);
            if fits || !self.extra.budget.grows() {
                return fits;
            }
            // SAFETY: The channel may grow. If this system reads it too, it has two buffers, so
            // the reader borrows no pending event.
            unsafe { self.grow(limit.as_deref_mut(), event) };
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
    pub(super) unsafe fn grow(&mut self, limit: Option<&mut PushLimit>, event: Layout) {
        let (before, capacity) = (self.extra.budget.capacity, self.extra.budget.doubled());
        let room = limit.as_ref().map_or(capacity, |it| it.shape.grown_to(capacity).pending());
        // SAFETY: The buffer is on the heap, and holds such events.
        unsafe { self.reserve(event, room) };
        self.extra.budget.capacity = capacity;
        if let Some(limit) = limit {
            limit.max_len = self.block.capacity.min(limit.max_len + before);
        }
    }
}

#[cold]
#[track_caller]
fn overflow(name: &str, capacity: usize, waiter: Option<Waiter>, dialect: Dialect) -> ! {
    let advice = Advice { dialect, name, can_drop: true };
    match waiter {
        Some(waiter) => panic!(
            "too many `{name}` events: the capacity is {capacity}, counting those that still wait \
             for {waiter}. Raise it, {advice}, or use `try_push`"
        ),
        None => panic!(
            "too many `{name}` events: the capacity is {capacity}. Raise it, {advice}, or use `try_push`"
        ),
    }
}
