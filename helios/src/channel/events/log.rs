//! Streams, and frame events that wait: one log of events in push order, with cursors into it.
//!
//! Each cursor says how far a reader or a fixed phase has read. The end of a frame drops what all of
//! them have passed. The two kinds differ in when a push joins the part that can be read: for a
//! stream at once, and for a frame event as the next fixed step or frame begins.
//!
//! The log is the visible buffer, followed by whatever is still pending. A stream keeps it all in
//! the pending buffer, which spares a copy, unless that buffer could grow under a reader's feet.

use super::cursor::{Cursor, Span};
use super::{Events, Tracking};
use crate::blueprint::CursorId;
use crate::channel::action::CursorRange;
use crate::channel::room::{Room, Rooms};
use crate::channel::shape::Shape;
use crate::util::rarely;

impl<R: Room> Tracking<R> {
    /// The position that every reader of a log of `len` events has passed.
    #[inline(always)]
    pub(super) fn read_by_all(&self, shape: Shape, len: usize) -> usize {
        // The readers of a frame event that have no cursor are shown the whole batch.
        let end = if shape.is_stream() { len } else { self.batch.start };
        self.cursors[..shape.cursors].iter().map(|cursor| cursor.position).fold(end, usize::min)
    }
}

impl<E, R: Rooms> Events<E, R> {
    /// The part of the log that is in the buffer that readers look at.
    #[inline(always)]
    pub(super) fn log(&self, shape: Shape) -> &[E] {
        if shape.has_one_buffer { &self.pending } else { &self.visible }
    }

    /// Moves the pending events to the end of the visible ones, in a log that has two buffers.
    pub(super) fn gather(&mut self) {
        let shape = self.shape();
        // Only a channel that has grown has anything to reserve.
        self.visible.reserve(shape.visible());
        // A frame log has no room for a backlog behind events that have been read.
        if !shape.is_stream() && self.end() > self.visible.capacity() {
            rarely();
            self.discard_read(shape);
        }
        self.visible.append(&mut self.pending);
        self.tracking.limit.moved = self.visible.len();
        self.limit_log(shape);
    }

    /// Works out how many more pushes fit. It follows every change to the positions in a log.
    #[inline(always)]
    pub(super) fn limit_log(&mut self, shape: Shape) {
        let Tracking { limit, cursors, next_batch, .. } = &mut *self.tracking;
        let end = if shape.is_stream() {
            limit.count.start.saturating_add(shape.capacity)
        } else {
            limit.batch_end(*next_batch, shape)
        };
        if shape.stretches {
            // A writer could not take the room itself, since its system may be reading the log.
            self.pending.stretch_to(end.saturating_sub(limit.moved));
        }
        let room = self.pending.capacity();
        if shape.is_stream() {
            // A stream's writer finds the waiter itself, since its readers move between actions.
            limit.allow_up_to(end, shape, room);
        } else if limit.allow_up_to(end, shape, room) {
            rarely();
            limit.waiter = Cursor::slowest(cursors).map(|slowest| slowest.waiter);
        } else {
            limit.waiter = None;
        }
    }

    /// Drops the events that every reader is known to have had, and that are before the batch.
    #[inline(always)]
    fn discard_read(&mut self, shape: Shape) {
        let Tracking { limit, cursors, shown, batch, next_batch, .. } = &mut *self.tracking;
        let mut count = limit.all_read;
        if shape.keeps_batch {
            count = count.min(batch.start);
            *batch = Span { start: batch.start - count, end: batch.end - count };
            (*shown, *next_batch) = (*batch, *next_batch - count);
        }
        for cursor in &mut cursors[..shape.cursors] {
            cursor.position -= count;
        }
        limit.all_read -= count;
        limit.count.start -= count;
        limit.moved = if shape.has_one_buffer { 0 } else { limit.moved - count };
        // The positions are put right first, since a destructor may panic.
        self.limit_log(shape);
        if shape.has_one_buffer {
            self.pending.discard_front(count);
        } else {
            self.visible.discard_front(count);
        }
    }

    /// Makes this frame's pushes the batch, and drops what nobody needs any more.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_frame(&mut self, shape: Shape) {
        if !shape.has_one_buffer {
            self.gather();
        }
        let (shape, len) = (shape.grown_to(self.capacity()), self.log(shape).len());
        let tracking = &mut *self.tracking;
        let pushed = tracking.limit.count.pushed(len);
        if shape.keeps_batch {
            (tracking.batch, tracking.next_batch) =
                (Span { start: tracking.next_batch, end: len }, len);
        }
        if shape.sure_pushes > 0 {
            tracking.from_steps = (len - tracking.batch.start).saturating_sub(pushed);
        }
        let all_read = tracking.read_by_all(shape, len);
        (tracking.limit.count.start, tracking.limit.all_read) = (len, all_read);
        self.observe(if shape.is_stream() { pushed } else { len - all_read });
        self.discard_read(shape);
    }

    /// Shows a fixed step the frame events that its phase has not had.
    pub(super) fn admit(&mut self, cursor: Option<CursorId>) {
        self.gather();
        let end = self.visible.len();
        let start = cursor.map_or(end, |CursorId(cursor)| {
            core::mem::replace(&mut self.tracking.cursors[cursor].position, end)
        });
        self.tracking.shown = Span { start, end };
    }

    /// Shows the batch of frame events again. Earlier ones that every reader has had by now stop
    /// counting as a backlog.
    #[inline]
    pub(super) fn end_phase(&mut self) {
        self.tracking.shown = self.tracking.batch;
        if self.tracking.batch.start > 0 {
            let shape = self.shape();
            self.tracking.limit.all_read = self.tracking.read_by_all(shape, self.visible.len());
            self.limit_log(shape);
        }
    }

    /// Adds the frame event that the host has just sent to the batch.
    pub(super) fn extend_batch(&mut self) {
        let (len, tracking) = (self.visible.len(), &mut *self.tracking);
        (tracking.batch.end, tracking.next_batch) = (len, len);
        (tracking.limit.moved, tracking.limit.count.start) = (len, len);
        tracking.shown = tracking.batch;
        self.limit_log(self.shape());
    }

    /// Moves the cursors of skipped readers on to the position `to`, if they are behind it.
    #[inline]
    pub(super) fn skip(&mut self, CursorRange { start, end }: CursorRange, to: usize) {
        for cursor in &mut self.tracking.cursors[start..end] {
            cursor.position = cursor.position.max(to);
        }
    }

    /// Adds a stream's latest pushes to its batch, which the host sees. If events that the host has
    /// sent lie in between, the batch starts anew, since the host must not see those.
    pub(super) fn show_host(&mut self) {
        if !self.shape().has_one_buffer {
            self.gather();
        }
        let end = self.end();
        let Tracking { batch, next_batch, .. } = &mut *self.tracking;
        let start = if batch.end == *next_batch { batch.start } else { *next_batch };
        (*batch, *next_batch) = (Span { start, end }, end);
    }
}
