//! What the inspector asks of a channel between systems, to tell who pushed each event that is read.
//!
//! Nothing is stored in an event. The inspector keeps a list beside the channel, with an entry for each of
//! [`Events::contents`]. Pushes add to the end of both, and most actions only drop the oldest events, so the
//! lengths are enough to keep the two in step. [`AnyEvents::foresee`] has the actions that do more.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

use super::Events;
use super::handles::{OwnCursor, Selection};
use crate::channel::action::{Action, Lane};
use crate::channel::room::Rooms;
use crate::channel::shape::Shape;

/// A channel of any type of event.
pub(crate) trait AnyEvents {
    /// The numbers of visible and of pending events.
    fn lengths(&self) -> [usize; 2];
    fn dropped(&self) -> u64;
    /// The positions of the events that a reader which is made now will have. `shape` is the analysis's.
    fn shown_to(&self, shape: &Shape, own: Option<OwnCursor>) -> Range<usize>;
    /// The positions that the action will drop, other than the oldest, and how it will then reorder the rest.
    fn foresee(&self, action: Action) -> Rearrangement;
}

#[derive(Default)]
pub(crate) struct Rearrangement {
    dropped: Range<usize>,
    /// Of the events that are left, the first so many of this range move to its end.
    rotated: Option<(usize, Range<usize>)>,
}

impl Rearrangement {
    /// Does the same to a list with an entry for each event, and returns the entries that it has dropped.
    pub(crate) fn apply<T>(self, entries: &mut VecDeque<T>) -> Vec<T> {
        let dropped = entries.drain(self.dropped).collect();
        if let Some((count, range)) = self.rotated {
            entries.make_contiguous()[range].rotate_left(count);
        }
        dropped
    }
}

impl<E, R: Rooms> AnyEvents for Events<E, R> {
    fn lengths(&self) -> [usize; 2] {
        self.contents().map(<[E]>::len)
    }

    fn dropped(&self) -> u64 {
        self.pending.head.extra.budget.dropped
    }

    fn shown_to(&self, shape: &Shape, own: Option<OwnCursor>) -> Range<usize> {
        let (visible, all) = (self.visible.len(), self.visible.len() + self.pending.len());
        let from = |cursor: crate::blueprint::CursorId, end: usize| {
            self.tracking.cursors[cursor.0].position.min(end)..end
        };
        match Selection::new(shape, own) {
            Selection::Visible if shape.has_one_buffer => visible..all,
            Selection::Visible => 0..visible,
            Selection::Shown => self.tracking.shown.start..self.tracking.shown.end,
            Selection::ShownSince(cursor) => from(cursor, self.tracking.shown.end),
            Selection::Unread(cursor, _) => from(cursor, all),
        }
    }

    fn foresee(&self, action: Action) -> Rearrangement {
        let [visible, pending] = self.lengths();
        let on_show = || self.end_of_lanes()..visible;
        match action {
            Action::Clear { pending: true, .. } => {
                Rearrangement { dropped: visible..visible + pending, rotated: None }
            }
            Action::Route { into, .. } => {
                let later_lanes =
                    into.map(|Lane(lane)| self.start_of_lane(lane + 1)..self.end_of_lanes());
                let rotated =
                    later_lanes.map(|lanes| (lanes.len(), lanes.start..lanes.end + pending));
                Rearrangement { dropped: on_show(), rotated }
            }
            Action::Serve { lane: Lane(lane), .. } => {
                let served = self.start_of_lane(lane)..self.start_of_lane(lane + 1);
                Rearrangement {
                    dropped: on_show(),
                    rotated: Some((served.len(), served.start..self.end_of_lanes())),
                }
            }
            _ => Rearrangement::default(),
        }
    }
}
