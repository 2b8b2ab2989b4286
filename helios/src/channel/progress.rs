//! What the writer of a channel keeps track of if it is a stream, or its events wait or come in
//! fixed steps.
#![allow(unsafe_code)]

use core::ptr;

use super::cursor::{Cursor, Waiter};
use super::shape::{Layout, Shape};

#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// Its `capacity` is the one from before any growth.
    pub(super) shape: Shape,
    /// The length that the pending buffer may reach: the capacity, less what waits elsewhere.
    /// Writers rely on its never exceeding that buffer's capacity.
    pub(super) limit: usize,
    /// Whom the events wait for that have lowered `limit`.
    pub(super) waiter: Option<Waiter>,
    pub(super) count: Count,
    /// For a stream: a position that no reader is behind. Readers move on without updating it.
    pub(super) all_read: usize,
    /// For a stream: how many of its events are in the visible buffer.
    pub(super) staged: usize,
    /// For a stream: where its cursors are, while a writer lives.
    pub(super) cursors: *const Cursor,
}

// SAFETY: `cursors` is followed only by a writer, which has the channel to itself.
unsafe impl Send for Progress {}
// SAFETY: Nothing follows `cursors` through a shared reference.
unsafe impl Sync for Progress {}

impl Progress {
    pub(super) const fn new(shape: Shape) -> Self {
        Self {
            shape,
            limit: shape.capacity,
            waiter: None,
            count: Count { start: 0, outside: None, busiest_step: 0 },
            all_read: 0,
            staged: 0,
            cursors: ptr::dangling(),
        }
    }

    #[inline]
    pub(super) fn is_staged(&self) -> bool {
        matches!(self.shape.layout, Layout::StagedLog)
    }

    /// Lets a stream take what is left of this step's or frame's `capacity`, unless its readers can
    /// `wait` and one would then be too far behind. `room` is the capacity of the pending buffer.
    #[inline]
    pub(super) fn limit_stream(&mut self, capacity: usize, room: usize, waits: bool) {
        let mut end = self.count.start.saturating_add(capacity);
        if waits {
            let longest_backlog = capacity.saturating_mul(self.shape.periods).saturating_mul(2);
            end = end.min(self.all_read.saturating_add(longest_backlog));
        }
        self.limit = end.saturating_sub(self.staged).min(room);
    }

    /// Looks how far a full stream's readers have really come. `len` is that of the pending buffer.
    ///
    /// # Safety
    ///
    /// `cursors` points to the stream's cursors, and no reader is being made.
    pub(super) unsafe fn look_at_readers(&mut self, len: usize, capacity: usize, room: usize) {
        // SAFETY: The channel has as many cursors as its shape says, and none is being moved.
        let cursors = unsafe { &*ptr::slice_from_raw_parts(self.cursors, self.shape.cursors) };
        let (last, total) = (Cursor::last_of(cursors), self.staged + len);
        self.all_read = last.map_or(total, |cursor| cursor.position);
        self.limit_stream(capacity, room, self.shape.waits);
        let has_pushes_left = self.count.since_start(total) < capacity;
        self.waiter = last.filter(|_| has_pushes_left).map(|cursor| cursor.waiter);
    }
}

/// Counts the pushes of a fixed step apart from those of the rest of the frame.
#[derive(Clone, Copy)]
pub(super) struct Count {
    /// The total of pushes at which the present count was zero.
    pub(super) start: usize,
    /// During a step, the count of the rest of the frame.
    outside: Option<usize>,
    pub(super) busiest_step: usize,
}

impl Count {
    #[inline]
    pub(super) fn since_start(self, total: usize) -> usize {
        total.saturating_sub(self.start)
    }

    #[inline]
    pub(super) fn begin_step(&mut self, total: usize) {
        (self.outside, self.start) = (Some(self.since_start(total)), total);
    }

    #[inline]
    pub(super) fn end_step(&mut self, total: usize) {
        self.busiest_step = self.busiest_step.max(self.since_start(total));
        self.start = total.saturating_sub(self.outside.take().unwrap_or(0));
    }

    /// Between frames.
    #[cfg(feature = "save")]
    pub(super) fn restore(&mut self, start: usize, busiest_step: usize) {
        *self = Self { start, outside: None, busiest_step };
    }

    /// Starts from nothing, because the events are gone. `pushed` is the present count.
    pub(super) fn forget(&mut self, pushed: usize) {
        if self.outside.is_some() {
            self.busiest_step = self.busiest_step.max(pushed);
            self.outside = Some(0);
        }
        self.start = 0;
    }
}
