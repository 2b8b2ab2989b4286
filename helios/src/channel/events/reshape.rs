//! Gives a channel the shape of a new plan, between frames, and keeps its events.

use super::waiting::Span;
use super::{Events, Shape};
use crate::plan::Mark;

pub(crate) struct Reshape<'a> {
    pub(crate) shape: Shape,
    /// For a phase event, whose marks are the lengths of lanes: the lane of the frame's first phase,
    /// which the shown events are for, and that of the second, which new pushes are bound for.
    pub(crate) lanes: Option<[Option<Mark>; 2]>,
    /// For each new mark, the old one that it goes on from.
    pub(crate) marks: &'a [Option<Mark>],
}

impl<E> Events<E> {
    pub(crate) fn reshape(&mut self, new: &Reshape<'_>) {
        if !self.shape.waits {
            self.batch = Span { start: 0, end: self.visible.len() };
        }
        let old_marks = self.marks.to_vec();
        // A capacity never shrinks, so what has been pushed still fits.
        let capacity = self.intake.capacity.max(new.shape.capacity);
        self.pending.reserve(capacity);
        (self.intake.capacity, self.intake.limit, self.shape) = (capacity, capacity, new.shape);
        self.visible.reserve(self.room());
        if new.shape.batches == 1 {
            // The two buffers trade places, so they must be of one size.
            self.pending.reserve(self.visible.capacity());
            self.visible.reserve(self.pending.capacity());
        }
        let unseen = if new.lanes.is_some() { 0 } else { self.batch.start };
        self.marks.clear();
        self.marks.reserve(new.marks.len());
        for mark in new.marks {
            self.marks.push(mark.map_or(unseen, |Mark(old)| old_marks[old]));
        }
        if let Some([first, second]) = new.lanes {
            self.drop_lanes(&old_marks, new.marks);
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

    fn drop_lanes(&mut self, lengths: &[usize], kept: &[Option<Mark>]) {
        for (lane, &length) in lengths.iter().enumerate().rev() {
            if !kept.contains(&Some(Mark(lane))) {
                self.visible[lengths[..lane].iter().sum()..].rotate_left(length);
                self.visible.truncate(self.visible.len() - length);
            }
        }
    }

    /// Only a lane that is new finds any: an old one was given its events as the last frame ended.
    fn move_shown_to_first_lane(&mut self) {
        let shown = self.visible.len() - self.marks.iter().sum::<usize>();
        let lane_end = self.marks[0];
        self.visible[lane_end..].rotate_right(shown);
        self.marks[0] += shown;
    }
}
