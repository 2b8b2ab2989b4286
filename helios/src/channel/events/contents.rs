//! What a channel holds between frames, told apart from how it holds it.
//!
//! A load and an edit of a dynamic loop both put events into a channel whose shape may differ from
//! the one that the events came from. Both describe the events by whom they are for.

use alloc::vec::Vec;
use core::ops::Range;

use super::Events;
use super::cursor::Span;
use crate::channel::action::Lane;
use crate::channel::room::Rooms;
use crate::channel::shape::{Delivery, Shape};
#[cfg(feature = "save")]
use crate::channel::usage::Usage;
#[cfg(feature = "dynamic")]
use {
    super::cursor::{Cursor, Waiter},
    crate::blueprint::CursorId,
};

/// Whom a channel's events are for. The ranges are positions among those events.
#[derive(Default)]
pub(crate) struct Recipients {
    /// What the next frame begins by showing. For a stream, what the host sees.
    pub(crate) shown: Range<usize>,
    /// How many at the end await a swap. For a stream, how many count with the next frame's pushes.
    pub(crate) pending: usize,
    /// For each cursor, what it has yet to read. It is `None` for a cursor that is new.
    pub(crate) waiting: Vec<Option<Range<usize>>>,
}

impl Recipients {
    /// The position of the first of `len` events that anybody can still see.
    pub(crate) fn first_needed(&self, len: usize) -> usize {
        let ranges = self.waiting.iter().flatten().chain([&self.shown]);
        let starts = ranges.filter(|range| !range.is_empty()).map(|range| range.start);
        starts.fold(len - self.pending, usize::min)
    }

    fn backlog(&self, cursor: usize) -> usize {
        self.waiting.get(cursor).and_then(Option::as_ref).map_or(0, Range::len)
    }
}

/// What the analysis says about the channel that events are put into.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub(crate) shape: Shape,
    /// For a phase event: the lane of the frame's first phase, which the shown events are for.
    pub(crate) first_lane: Option<Lane>,
    /// For a phase event: the lane of the second phase, which the pending events are bound for.
    pub(crate) second_lane: Option<Lane>,
}

impl Target {
    /// Puts `events` into the order that the channel holds them in, and drops those that are for
    /// nobody. `recipients` is changed to match.
    pub(crate) fn arrange<E>(&self, events: Vec<E>, recipients: &mut Recipients) -> Vec<E> {
        match self.shape.delivery {
            Delivery::FrameLog | Delivery::Stream => self.arrange_log(events, recipients),
            Delivery::Batches | Delivery::Lanes => self.arrange_lanes(events, recipients),
        }
    }

    /// In a log, each reader has yet to read the last few events.
    fn arrange_log<E>(&self, mut events: Vec<E>, recipients: &mut Recipients) -> Vec<E> {
        let is_stream = self.shape.is_stream();
        let end = events.len() - if is_stream { 0 } else { recipients.pending };
        let last = |count: usize| end - count..end;
        if !is_stream || recipients.shown.is_empty() {
            recipients.shown = last(recipients.shown.len());
        }
        // Nothing waits for a new reader. Like any other, it gets what the next frame shows.
        let of_new = if is_stream { 0 } else { recipients.shown.len() };
        for range in &mut recipients.waiting {
            *range = Some(last(range.as_ref().map_or(of_new, Range::len)));
        }
        let first = recipients.first_needed(events.len());
        for range in recipients.waiting.iter_mut().flatten().chain([&mut recipients.shown]) {
            *range = range.start - first..range.end - first;
        }
        events.drain(..first);
        events
    }

    /// Otherwise each event is in one lane, or is shown, or is pending.
    fn arrange_lanes<E>(&self, events: Vec<E>, recipients: &mut Recipients) -> Vec<E> {
        let (len, mut ordered) = (events.len(), Vec::with_capacity(events.len()));
        let mut events: Vec<_> = events.into_iter().map(Some).collect();
        let mut take = |range: Range<usize>| {
            let start = ordered.len();
            ordered.extend(events[range].iter_mut().filter_map(Option::take));
            start..ordered.len()
        };
        for (lane, range) in recipients.waiting.iter_mut().enumerate() {
            let mut taken = take(range.take().unwrap_or_default());
            // If anything is shown to a first phase that is fixed, the phase has only now become so.
            if self.first_lane == Some(Lane(lane)) {
                taken.end = take(recipients.shown.clone()).end;
            }
            *range = Some(taken);
        }
        recipients.shown = take(recipients.shown.clone());
        recipients.pending = take(len - recipients.pending..len).len();
        // If a destructor panicked while `ordered` was being returned, the compiler would leak that.
        drop(events);
        ordered
    }

    /// Whether pushes could have left `len` arranged events in a channel of this capacity.
    #[cfg(feature = "save")]
    pub(crate) fn can_hold(&self, len: usize, recipients: &Recipients, capacity: usize) -> bool {
        let (shape, pending) = (self.shape.grown_to(capacity), recipients.pending);
        let (shown, max_backlog) = (recipients.shown.len(), shape.max_backlog());
        let max_batch = if shape.sure_pushes > 0 { max_backlog } else { capacity };
        pending <= capacity
            && match shape.delivery {
                Delivery::Stream if shape.waits || shape.is_sped_up => len - pending <= max_backlog,
                Delivery::Stream => len - pending <= shape.slowest_frame(),
                Delivery::Lanes => {
                    let bound_for = self.second_lane.map_or(0, |it| recipients.backlog(it.0));
                    shown <= max_batch
                        && (0..shape.cursors).all(|lane| recipients.backlog(lane) <= max_backlog)
                        && bound_for + pending <= max_backlog
                }
                Delivery::Batches | Delivery::FrameLog => shown <= max_batch && len <= max_backlog,
            }
    }
}

impl<E, R: Rooms> Events<E, R> {
    /// Whom the events are for, counted through the visible buffer and on into the pending one.
    pub(crate) fn recipients(&self) -> Recipients {
        let (shape, pending) = (self.shape(), self.pushed());
        if shape.is_batched() {
            return Recipients { shown: 0..self.visible.len(), pending, waiting: Vec::new() };
        }
        let tracking = &*self.tracking;
        let waiting = tracking.cursors.iter().enumerate().map(|(index, cursor)| {
            Some(match shape.delivery {
                Delivery::Lanes => self.start_of_lane(index)..self.start_of_lane(index + 1),
                Delivery::Stream => cursor.position..self.end(),
                Delivery::FrameLog | Delivery::Batches => cursor.position..self.visible.len(),
            })
        });
        let Span { start, end } = if shape.is_stream() { tracking.batch } else { tracking.shown };
        Recipients { shown: start..end, pending, waiting: waiting.collect() }
    }

    /// Replaces all the events with arranged ones, even if a panic has left the channel in the
    /// middle of a frame. The buffers get room for the present capacity.
    fn refill(&mut self, target: &Target, events: Vec<E>, recipients: &Recipients) {
        // A twin never gives batches one buffer, as its loop may, so a stored shape comes first.
        let shape = if R::TRACKS { self.shape() } else { target.shape.grown_to(self.capacity()) };
        self.visible.clear();
        self.pending.clear();
        let len = events.len();
        let visible = match shape.delivery {
            Delivery::Stream if shape.has_one_buffer => 0,
            Delivery::Stream => len,
            _ => len - recipients.pending,
        };
        self.visible.reserve(shape.visible().max(visible));
        self.pending.reserve(shape.pending().max(len - visible));
        if shape.is_batched() && !shape.has_one_buffer {
            // The two buffers trade places, so they must be of one size.
            self.pending.reserve(self.visible.capacity());
            self.visible.reserve(self.pending.capacity());
        }
        let mut events = events.into_iter();
        events.by_ref().take(visible).for_each(|event| self.visible.push(event));
        events.for_each(|event| self.pending.push(event));
        if const { R::TRACKS } {
            self.track(target, recipients);
        }
    }

    /// Sets every position to suit the events that have just been put into the buffers.
    fn track(&mut self, target: &Target, recipients: &Recipients) {
        let shape = self.shape();
        let (len, tracking) = (self.log(shape).len(), &mut *self.tracking);
        (tracking.limit.max_len, tracking.limit.waiter) = (shape.capacity, None);
        if let Delivery::Batches | Delivery::Lanes = shape.delivery {
            for (lane, cursor) in tracking.cursors.iter_mut().enumerate() {
                cursor.position = recipients.backlog(lane);
            }
            tracking.limit.moved = 0;
            tracking.limit.count.restart(0);
            return self.show_after_lanes(target.second_lane);
        }
        for (index, cursor) in tracking.cursors.iter_mut().enumerate() {
            cursor.position = len - recipients.backlog(index);
        }
        // No frame moves the batch of a stream that the host cannot read, so it has to stay at the start.
        let has_batch = shape.keeps_batch || !shape.is_stream();
        let Range { start, end } = if has_batch { recipients.shown.clone() } else { 0..0 };
        let shown = Span { start, end };
        (tracking.shown, tracking.batch, tracking.next_batch) = (shown, shown, len);
        tracking.limit.all_read = tracking.read_by_all(shape, len);
        tracking.limit.moved = self.visible.len();
        tracking.limit.count.restart(self.visible.len() + self.pending.len() - recipients.pending);
        self.limit_log(shape);
    }
}

#[cfg(feature = "save")]
impl<E, R: Rooms> Events<E, R> {
    /// The events in order, in two parts.
    pub(crate) fn contents(&self) -> [&[E]; 2] {
        [&self.visible, &self.pending]
    }

    pub(crate) fn usage(&self) -> Usage {
        let mut usage = self.pending.head.extra.budget.usage();
        if const { R::TRACKS } {
            usage.busiest_step = self.tracking.limit.count.busiest_step;
            usage.carried = self.tracking.from_steps;
        }
        usage
    }

    /// Replaces all that the channel holds. The events are arranged, and it can hold them at the
    /// capacity in `usage`.
    pub(crate) fn restore(
        &mut self,
        target: &Target,
        events: Vec<E>,
        recipients: &Recipients,
        usage: Usage,
    ) {
        // A writer trusts the capacity, so the memory for it comes first.
        self.pending.reserve(usage.capacity);
        self.pending.head.extra.budget.restore(usage);
        if const { R::TRACKS } {
            self.tracking.limit.count.busiest_step = usage.busiest_step;
            self.tracking.from_steps = usage.carried.min(recipients.shown.len());
        }
        self.refill(target, events, recipients);
    }
}

/// What an edit of a dynamic loop asks of a channel.
#[cfg(feature = "dynamic")]
pub(crate) struct Reshape<'a> {
    pub(crate) target: Target,
    /// For each new cursor, the old one that it goes on from, and its owner.
    pub(crate) cursors: &'a [(Option<CursorId>, Waiter)],
}

#[cfg(feature = "dynamic")]
impl<E> Events<E> {
    /// Gives the channel the shape of a new plan, and keeps the events that are still for somebody.
    pub(crate) fn reshape(&mut self, Reshape { target, cursors }: &Reshape<'_>) {
        let mut recipients = self.recipients();
        let inherit = |earlier: Option<CursorId>| recipients.waiting[earlier?.0].clone();
        recipients.waiting = cursors.iter().map(|&(earlier, _)| inherit(earlier)).collect();
        let mut events = self.visible.take();
        events.append(&mut self.pending.take());
        let events = target.arrange(events, &mut recipients);

        // A capacity never shrinks, so what has been pushed still fits.
        let shape = target.shape.grown_to(self.capacity().max(target.shape.capacity));
        self.pending.reserve(shape.pending());
        (self.pending.head.extra.budget.capacity, self.tracking.limit.shape) =
            (shape.capacity, target.shape);
        self.tracking.bound_for = None;
        self.tracking.cursors.clear();
        self.tracking.cursors.reserve(cursors.len());
        for &(_, waiter) in *cursors {
            self.tracking.cursors.push(Cursor { position: 0, waiter });
        }
        // The old plan may have left more events than the new one would, and frames must not allocate.
        let room = shape.readable().saturating_add(events.len());
        match shape.delivery {
            Delivery::Batches => {}
            _ if shape.has_one_buffer => self.pending.reserve(room),
            _ => self.visible.reserve(room),
        }
        self.refill(target, events, &recipients);
    }
}
