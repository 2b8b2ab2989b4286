//! Gives a channel the shape of a new plan, between frames, and keeps its events.

use alloc::vec::Vec;

use super::waiting::Span;
use super::{Cursor, Events, Shape, Waiter};
use crate::blueprint::CursorId;
use crate::channel::Lane;
use crate::channel::Layout;

pub(crate) struct Reshape<'a> {
    pub(crate) shape: Shape,
    /// For a phase event, whose cursors are the lengths of lanes: the lane of the frame's first phase,
    /// which the shown events are for, and that of the second, which new pushes are bound for.
    pub(crate) lanes: Option<[Option<Lane>; 2]>,
    /// For each new cursor, the old one that it goes on from, and whose it is.
    pub(crate) cursors: &'a [(Option<CursorId>, Waiter)],
}

impl<E> Events<E> {
    pub(crate) fn reshape(&mut self, new: &Reshape<'_>) {
        if new.shape.is_stream() {
            return self.reshape_stream(new);
        }
        if !self.progress.shape.waits {
            self.readers.batch = Span { start: 0, end: self.visible.len() };
        }
        let old_cursors: Vec<_> =
            self.readers.cursors.iter().map(|cursor| cursor.position).collect();
        // A capacity never shrinks, so what has been pushed still fits.
        let capacity = self.capacity().max(new.shape.capacity);
        self.pending.reserve(capacity);
        self.pending.head.extra.budget.capacity = capacity;
        (self.progress.limit, self.progress.shape) = (capacity, new.shape);
        self.progress.waiter = None;
        self.visible.reserve(self.room());
        if new.shape.batches == 1 {
            // The two buffers trade places, so they must be of one size.
            self.pending.reserve(self.visible.capacity());
            self.visible.reserve(self.pending.capacity());
        }
        let unseen = if new.lanes.is_some() { 0 } else { self.readers.batch.start };
        self.carry_cursors(new, unseen);
        if let Some([first, second]) = new.lanes {
            self.drop_lanes(&old_cursors, new.cursors);
            if new.shape.waits {
                // What has been pushed may now be bound for a lane that is full already.
                let carried = self.visible.len() + self.pending.len();
                self.visible.reserve(self.room().saturating_add(carried));
            }
            if first.is_some() {
                self.move_shown_to_first_lane();
            }
            self.show_rest(second);
        } else if new.shape.waits {
            self.readers.batch.end = core::mem::take(&mut self.readers.batch.start);
            self.discard_seen();
        } else {
            self.visible.discard_front(self.readers.batch.start);
        }
    }

    fn reshape_stream(&mut self, new: &Reshape<'_>) {
        self.settle();
        let shape = Shape { capacity: self.capacity().max(new.shape.capacity), ..new.shape };
        let is_staged = shape.layout == Layout::StagedLog;
        if is_staged {
            self.visible.append(&mut self.pending);
        } else {
            self.pending.append(&mut self.visible);
        }
        (self.pending.head.extra.budget.capacity, self.progress.shape) = (shape.capacity, shape);
        self.progress.staged = self.visible.len();
        self.carry_cursors(new, self.total());
        // A schedule that pushed more in a frame may have left a longer log than this one would.
        let carried = self.total().saturating_add(shape.capacity.saturating_mul(shape.periods));
        self.pending.reserve(if is_staged {
            shape.pending()
        } else {
            shape.pending().max(carried)
        });
        self.visible.reserve(if is_staged { shape.visible().max(carried) } else { 0 });
        // The end of the next frame drops what waited for a removed reader.
        self.progress.all_read =
            Cursor::last_of(&self.readers.cursors).map_or(self.total(), |last| last.position);
        self.limit_stream();
    }

    /// A cursor that is new starts at `unseen`.
    fn carry_cursors(&mut self, new: &Reshape<'_>, unseen: usize) {
        let old = self.readers.cursors.to_vec();
        self.readers.cursors.clear();
        self.readers.cursors.reserve(new.cursors.len());
        for &(earlier, waiter) in new.cursors {
            let position = earlier.map_or(unseen, |CursorId(cursor)| old[cursor].position);
            self.readers.cursors.push(Cursor { position, waiter });
        }
    }

    fn drop_lanes(&mut self, lengths: &[usize], kept: &[(Option<CursorId>, Waiter)]) {
        for (lane, &length) in lengths.iter().enumerate().rev() {
            if kept.iter().all(|&(earlier, _)| earlier != Some(CursorId(lane))) {
                self.visible[lengths[..lane].iter().sum()..].rotate_left(length);
                self.visible.truncate(self.visible.len() - length);
            }
        }
    }

    /// Only a lane that is new finds any: an old one was given its events as the last frame ended.
    fn move_shown_to_first_lane(&mut self) {
        let shown = self.visible.len() - self.lanes_before(self.readers.cursors.len());
        let lane_end = self.readers.cursors[0].position;
        self.visible[lane_end..].rotate_right(shown);
        self.readers.cursors[0].position += shown;
    }
}
