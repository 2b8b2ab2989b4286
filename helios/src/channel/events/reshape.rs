//! Gives a channel the shape of a new plan, between frames, and keeps its events.

use super::waiting::Span;
use super::{Events, Shape};
use crate::blueprint::CursorId;
use crate::channel::Lane;

pub(crate) struct Reshape<'a> {
    pub(crate) shape: Shape,
    /// For a phase event, whose cursors are the lengths of lanes: the lane of the frame's first phase,
    /// which the shown events are for, and that of the second, which new pushes are bound for.
    pub(crate) lanes: Option<[Option<Lane>; 2]>,
    /// For each new cursor, the old one that it goes on from.
    pub(crate) cursors: &'a [Option<CursorId>],
}

impl<E> Events<E> {
    pub(crate) fn reshape(&mut self, new: &Reshape<'_>) {
        if !self.shape.waits {
            self.batch = Span { start: 0, end: self.visible.len() };
        }
        let old_cursors = self.cursors.to_vec();
        // A capacity never shrinks, so what has been pushed still fits.
        let capacity = self.budget.capacity.max(new.shape.capacity);
        self.pending.reserve(capacity);
        (self.budget.capacity, self.budget.limit, self.shape) = (capacity, capacity, new.shape);
        self.visible.reserve(self.room());
        if new.shape.batches == 1 {
            // The two buffers trade places, so they must be of one size.
            self.pending.reserve(self.visible.capacity());
            self.visible.reserve(self.pending.capacity());
        }
        let unseen = if new.lanes.is_some() { 0 } else { self.batch.start };
        self.cursors.clear();
        self.cursors.reserve(new.cursors.len());
        for cursor in new.cursors {
            self.cursors.push(cursor.map_or(unseen, |CursorId(old)| old_cursors[old]));
        }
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
            self.batch.end = core::mem::take(&mut self.batch.start);
            self.discard_seen();
        } else {
            self.visible.discard_front(self.batch.start);
        }
    }

    fn drop_lanes(&mut self, lengths: &[usize], kept: &[Option<CursorId>]) {
        for (lane, &length) in lengths.iter().enumerate().rev() {
            if !kept.contains(&Some(CursorId(lane))) {
                self.visible[lengths[..lane].iter().sum()..].rotate_left(length);
                self.visible.truncate(self.visible.len() - length);
            }
        }
    }

    /// Only a lane that is new finds any: an old one was given its events as the last frame ended.
    fn move_shown_to_first_lane(&mut self) {
        let shown = self.visible.len() - self.cursors.iter().sum::<usize>();
        let lane_end = self.cursors[0];
        self.visible[lane_end..].rotate_right(shown);
        self.cursors[0] += shown;
    }
}
