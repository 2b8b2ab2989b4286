//! How many more events a tracked channel takes.
//!
//! Two rules apply: a capacity's worth of pushes in each period, and a longest backlog for the
//! slowest reader. Both are folded into one length between systems, so that a push has one test.
#![allow(unsafe_code)]

use core::ptr;

use super::cursor::{Cursor, Waiter};
use crate::channel::shape::Shape;

/// The part of a channel's tracking that its writer may use. No reader changes it.
///
/// Its positions count from the start of the log, through `moved` events in the visible buffer and
/// on into the pending one.
#[derive(Clone, Copy)]
pub(super) struct PushLimit {
    /// The channel's shape, with the capacity that it had before any growth.
    pub(super) shape: Shape,
    /// The length that the pending buffer may reach. It never exceeds that buffer's capacity, which
    /// is what keeps a push in bounds.
    pub(super) max_len: usize,
    /// The slowest reader, if its backlog is what has lowered `max_len`.
    pub(super) waiter: Option<Waiter>,
    pub(super) count: PushCount,
    /// How many events of a log are in the visible buffer. It is 0 for other deliveries.
    pub(super) moved: usize,
    /// A position in a log that no reader is behind. Readers move on without updating it.
    pub(super) all_read: usize,
    /// While a stream's writer lives: the stream's cursors.
    pub(super) cursors: *const Cursor,
    /// While a stream's writer lives: the first event, for a reader in the same system.
    pub(super) log: *const (),
}

// SAFETY: The pointers lead into the channel itself, and are followed only within the call of a
// system that has the channel's writer.
unsafe impl Send for PushLimit {}
// SAFETY: Nothing follows the pointers through a shared reference.
unsafe impl Sync for PushLimit {}

impl PushLimit {
    pub(super) const fn new(shape: Shape) -> Self {
        Self {
            shape,
            max_len: shape.capacity,
            waiter: None,
            count: PushCount { start: 0, rest_of_frame: None, busiest_step: 0 },
            moved: 0,
            all_read: 0,
            cursors: ptr::dangling(),
            log: ptr::null(),
        }
    }

    /// Lets a log take pushes up to the position `end`, unless the backlog would grow too long
    /// first. Returns whether it would. `room` is the capacity of the pending buffer.
    #[inline(always)]
    pub(super) fn allow_up_to(&mut self, mut end: usize, shape: Shape, room: usize) -> bool {
        let backlog_end = self.all_read.saturating_add(shape.max_backlog());
        let is_backed_up = shape.waits && backlog_end < end;
        if is_backed_up {
            end = backlog_end;
        }
        self.max_len = end.saturating_sub(self.moved).min(room);
        is_backed_up
    }

    /// The position up to which a phase or frame event's batch, which begins at `start`, takes pushes.
    #[inline(always)]
    pub(super) fn batch_end(&self, start: usize, shape: Shape) -> usize {
        let end = start.saturating_add(shape.capacity);
        match shape.sure_pushes {
            0 => end,
            sure => end.max(self.count.start.saturating_add(sure)),
        }
    }

    /// Lets a stream take what is left of the capacity of this step, or of the rest of this frame.
    #[inline(always)]
    fn allow_period(&mut self, shape: Shape, room: usize) -> bool {
        self.allow_up_to(self.count.start.saturating_add(shape.capacity), shape, room)
    }

    /// Finds out how far the readers of a full stream have come since `all_read` was set.
    ///
    /// # Safety
    ///
    /// `cursors` points to the stream's cursors, and no reader is moving one.
    pub(super) unsafe fn look_at_readers(&mut self, capacity: usize, room: usize) {
        // SAFETY: The stream has as many cursors as its shape says, and nothing changes them now.
        let cursors = unsafe { &*ptr::slice_from_raw_parts(self.cursors, self.shape.cursors) };
        if let Some(slowest) = Cursor::slowest(cursors) {
            self.all_read = slowest.position;
            let is_backed_up = self.allow_period(self.shape.grown_to(capacity), room);
            self.waiter = is_backed_up.then_some(slowest.waiter);
        }
    }
}

/// Counts the pushes of one period, which is a fixed step or all the rest of a frame.
///
/// Pushes do not touch it. Its methods are given the position `end` that the pushes have reached.
#[derive(Clone, Copy)]
pub(super) struct PushCount {
    /// The position from which the present period's pushes count.
    pub(super) start: usize,
    /// During a step, how many pushes the rest of the frame has made.
    rest_of_frame: Option<usize>,
    pub(super) busiest_step: usize,
}

impl PushCount {
    #[inline]
    pub(super) fn pushed(self, end: usize) -> usize {
        end.saturating_sub(self.start)
    }

    #[inline]
    pub(super) fn begin_step(&mut self, end: usize) {
        (self.rest_of_frame, self.start) = (Some(self.pushed(end)), end);
    }

    #[inline]
    pub(super) fn end_step(&mut self, end: usize) {
        self.busiest_step = self.busiest_step.max(self.pushed(end));
        self.start = end.saturating_sub(self.rest_of_frame.take().unwrap_or(0));
    }

    /// Counts from `start` outside any step, even if a panic has left the count inside one.
    #[inline]
    pub(super) fn restart(&mut self, start: usize) {
        (self.rest_of_frame, self.start) = (None, start);
    }

    /// Counts from nothing, because all the events up to `end` are discarded.
    pub(super) fn forget(&mut self, end: usize) {
        if self.rest_of_frame.is_some() {
            self.end_step(end);
            self.rest_of_frame = Some(0);
        }
        self.start = 0;
    }
}
