//! Channels whose events can outlast their batch, for a fixed step or a held reader.
//!
//! For a **frame** event, `visible` is a log, and each cursor is how far a reader or a fixed phase
//! has read it. For a **phase** event, `visible` is one lane for each fixed phase that reads it,
//! followed by the events on show, and each cursor is a lane's length.
//!
//! The log and each lane hold twice the capacity: one capacity can wait while another is pushed.
//! Beyond that the budget's limit falls, so that it is the push that finds the channel full.

use super::{Cursor, Events, Rooms};
use crate::blueprint::CursorId;
use crate::channel::Lane;
use crate::util::rarely;

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Span {
    pub(super) const EMPTY: Self = Self { start: 0, end: 0 };

    /// Empty if a destructor's panic has left the span behind, since the host may still look.
    #[inline]
    pub(super) fn of<E>(self, events: &[E]) -> &[E] {
        events.get(self.start..self.end).unwrap_or_default()
    }
}

impl<E, R: Rooms> Events<E, R> {
    pub(super) fn admit(&mut self, cursor: Option<CursorId>) {
        self.take_pending();
        let end = self.visible.len();
        let start = cursor.map_or(end, |CursorId(cursor)| {
            core::mem::replace(&mut self.readers.cursors[cursor].position, end)
        });
        self.readers.view = Span { start, end };
        self.limit_log();
    }

    pub(super) fn publish(&mut self) {
        self.take_pending();
        self.discard_seen();
    }

    /// Drops what all readers have seen. The rest beyond the old batch becomes the new one.
    pub(super) fn discard_seen(&mut self) {
        self.discard_front(self.read_by_all(self.readers.batch.end));
        self.readers.batch.start = self.readers.batch.end;
        self.observe(self.visible.len());
        self.extend_batch();
    }

    /// How far every cursor has come, up to `end`.
    #[inline]
    fn read_by_all(&self, end: usize) -> usize {
        self.readers.cursors.iter().map(|cursor| cursor.position).fold(end, usize::min)
    }

    #[inline]
    fn discard_front(&mut self, count: usize) {
        self.readers.cursors.iter_mut().for_each(|cursor| cursor.position -= count);
        self.readers.batch = Span {
            start: self.readers.batch.start.saturating_sub(count),
            end: self.readers.batch.end - count,
        };
        self.readers.passed = 0;
        self.visible.discard_front(count);
    }

    /// Stops counting the events of earlier frames that every reader has had by now.
    #[inline]
    pub(super) fn release(&mut self) {
        if self.readers.batch.start > 0 {
            self.readers.passed = self.read_by_all(self.readers.batch.start);
            self.limit_log();
        }
    }

    pub(super) fn extend_batch(&mut self) {
        self.readers.batch.end = self.visible.len();
        self.readers.view = self.readers.batch;
        self.limit_log();
    }

    fn limit_log(&mut self) {
        // What a fixed step has admitted still counts with this frame's pushes.
        let admitted = self.visible.len() - self.readers.batch.end;
        let room = self.room().saturating_sub(self.visible.len() - self.readers.passed);
        let pushes_left = self.capacity().saturating_sub(admitted);
        (self.progress.limit, self.progress.waiter) = (pushes_left, None);
        if room < pushes_left {
            rarely();
            self.progress.limit = room;
            self.progress.waiter = Cursor::last_of(&self.readers.cursors).map(|last| last.waiter);
        }
    }

    pub(super) fn route(&mut self, into: Option<Lane>, then: Option<Lane>) {
        let lanes = self.lanes_before(self.readers.cursors.len());
        self.visible.truncate(lanes);
        let count = self.pending.len();
        self.take_pending();
        let mut waiting = count;
        if let Some(Lane(lane)) = into {
            let lane_end = self.lanes_before(lane + 1);
            self.visible[lane_end..].rotate_right(count);
            self.readers.cursors[lane].position += count;
            waiting = self.readers.cursors[lane].position;
        }
        self.observe(waiting);
        self.show_rest(then);
    }

    pub(super) fn serve(&mut self, Lane(lane): Lane, then: Option<Lane>) {
        self.visible.truncate(self.lanes_before(self.readers.cursors.len()));
        let lane_start = self.lanes_before(lane);
        let count = core::mem::take(&mut self.readers.cursors[lane].position);
        self.visible[lane_start..].rotate_left(count);
        self.show_rest(then);
    }

    /// Shows what follows the lanes, and limits pushes to what fits into the lane they are bound for.
    pub(super) fn show_rest(&mut self, bound_for: Option<Lane>) {
        self.readers.view =
            Span { start: self.lanes_before(self.readers.cursors.len()), end: self.visible.len() };
        let capacity = self.capacity();
        (self.progress.limit, self.progress.waiter) = (capacity, None);
        if let Some(Lane(lane)) = bound_for
            && let Cursor { position: waiting, waiter } = self.readers.cursors[lane]
            && waiting > capacity
        {
            rarely();
            self.progress.limit = capacity.saturating_mul(2).saturating_sub(waiting);
            self.progress.waiter = Some(waiter);
        }
    }

    pub(super) fn lanes_before(&self, lane: usize) -> usize {
        self.readers.cursors[..lane].iter().map(|lane| lane.position).sum()
    }

    fn take_pending(&mut self) {
        // Only a channel that has grown has anything to reserve.
        self.visible.reserve(self.room());
        // What was released stays until the frame ends, unless its room is needed.
        if self.readers.passed > 0 && self.visible.len() + self.pending.len() > self.room() {
            rarely();
            self.discard_front(self.readers.passed);
        }
        self.visible.append(&mut self.pending);
    }
}
