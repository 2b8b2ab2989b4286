//! Phase events that wait for the steps of fixed phases.
//!
//! A phase event is bound for one phase only, so no cursor into a common log could pick out a
//! phase's own. Instead the visible buffer has one **lane** for each fixed phase that reads the
//! event, followed by the events on show. Each cursor holds the length of its lane.

use super::Events;
use super::cursor::Span;
use crate::channel::action::Lane;
use crate::channel::room::Rooms;
use crate::util::rarely;

impl<E, R: Rooms> Events<E, R> {
    /// Drops the events on show, and moves the pending ones `into` a lane, or else on show.
    pub(super) fn route(&mut self, into: Option<Lane>, then: Option<Lane>) {
        self.visible.truncate(self.end_of_lanes());
        let count = self.pending.len();
        // Only a channel that has grown has anything to reserve.
        self.visible.reserve(self.shape().visible());
        self.visible.append(&mut self.pending);
        self.tracking.limit.count.restart(0);
        let mut waiting = count;
        if let Some(Lane(lane)) = into {
            let lane_end = self.start_of_lane(lane + 1);
            self.visible[lane_end..].rotate_right(count);
            self.tracking.cursors[lane].position += count;
            waiting = self.tracking.cursors[lane].position;
        }
        self.observe(waiting);
        self.show_after_lanes(then);
    }

    /// Drops the events on show, and shows those of a lane.
    pub(super) fn serve(&mut self, Lane(lane): Lane, then: Option<Lane>) {
        self.visible.truncate(self.end_of_lanes());
        let lane_start = self.start_of_lane(lane);
        let count = core::mem::take(&mut self.tracking.cursors[lane].position);
        self.visible[lane_start..].rotate_left(count);
        self.show_after_lanes(then);
    }

    /// Shows what follows the lanes, and limits pushes to what fits into the lane they are bound for.
    pub(super) fn show_after_lanes(&mut self, bound_for: Option<Lane>) {
        self.tracking.shown = Span { start: self.end_of_lanes(), end: self.visible.len() };
        self.tracking.bound_for = bound_for;
        self.limit_batch();
    }

    /// Works out how many pushes fit into a batch, and into the lane that it is bound for, if any.
    pub(super) fn limit_batch(&mut self) {
        let shape = self.shape();
        let (mut max_len, mut waiter) = (self.tracking.limit.batch_end(0, shape), None);
        if let Some(Lane(lane)) = self.tracking.bound_for
            && let lane = self.tracking.cursors[lane]
            && let room = shape.max_backlog().saturating_sub(lane.position)
            && room < max_len
        {
            rarely();
            (max_len, waiter) = (room, Some(lane.waiter));
        }
        self.pending.stretch_to(max_len);
        (self.tracking.limit.max_len, self.tracking.limit.waiter) = (max_len, waiter);
    }

    pub(super) fn start_of_lane(&self, lane: usize) -> usize {
        self.tracking.cursors[..lane].iter().map(|lane| lane.position).sum()
    }

    pub(super) fn end_of_lanes(&self) -> usize {
        self.start_of_lane(self.tracking.cursors.len())
    }
}
