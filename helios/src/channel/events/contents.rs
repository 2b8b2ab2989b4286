//! What a channel holds between frames, apart from how it holds it.

use alloc::vec::Vec;
use core::ops::Range;

use super::waiting::Span;
use super::{Events, Rooms};
use crate::blueprint::{Overflow, Scope};
use crate::channel::{Lane, Layout, Shape, Usage};

/// Whom a channel's events are for. The ranges are positions among them.
#[derive(Default)]
pub(crate) struct Outline {
    /// What the next frame begins by showing. For a stream, what the host sees.
    pub(crate) shown: Range<usize>,
    /// How many at the end await a swap. For a stream, how many count with the next frame.
    pub(crate) pending: usize,
    /// For each cursor, what it has yet to read.
    pub(crate) waiting: Vec<Range<usize>>,
}

/// What the analysis says about a channel.
#[derive(Clone, Copy)]
pub(crate) struct Mould {
    pub(crate) scope: Scope,
    pub(crate) overflow: Overflow,
    pub(crate) shape: Shape,
    /// For a phase event: the lane that a push between frames is bound for.
    pub(crate) next_lane: Option<Lane>,
}

impl Mould {
    /// Whether pushes could have left `len` events like this in a channel of this capacity.
    pub(crate) fn fits(&self, len: usize, outline: &Outline, capacity: usize) -> bool {
        let (Outline { shown, pending, waiting }, shape) = (outline, self.shape);
        let times = |factor: usize| capacity.saturating_mul(factor);
        *pending <= capacity
            && match self.scope {
                Scope::Stream => {
                    len - pending
                        <= times(shape.periods).saturating_mul(1 + usize::from(shape.waits))
                }
                Scope::Phase if shape.waits => {
                    let bound_for = self.next_lane.map_or(0, |Lane(lane)| waiting[lane].len());
                    shown.len() <= capacity
                        && waiting.iter().all(|lane| lane.len() <= times(2))
                        && bound_for + pending <= times(2)
                }
                _ => shown.len() <= capacity && len <= times(2),
            }
    }
}

impl<E, R: Rooms> Events<E, R> {
    /// The events in order, in two parts.
    pub(crate) fn contents(&self, mould: &Mould) -> ([&[E]; 2], Outline) {
        let visible = self.visible.len();
        let mut outline =
            Outline { shown: 0..visible, pending: self.pending.len(), waiting: Vec::new() };
        if mould.shape.waits || mould.scope == Scope::Stream {
            let (cursors, view) = (&self.readers.cursors, self.readers.view);
            let up_to = |end| cursors.iter().map(|cursor| cursor.position..end).collect();
            let lane = |lane| self.lanes_before(lane)..self.lanes_before(lane + 1);
            outline.shown = view.start..view.end;
            outline.waiting = match mould.scope {
                Scope::Stream => {
                    outline.pending = self.progress.count.since_start(self.total());
                    up_to(self.total())
                }
                Scope::Phase => (0..cursors.len()).map(lane).collect(),
                _ => up_to(visible),
            };
        }
        ([&self.visible, &self.pending], outline)
    }

    pub(crate) fn usage(&self) -> Usage {
        let busiest_step = if Self::HAS_PARTS { self.progress.count.busiest_step } else { 0 };
        Usage { busiest_step, ..self.pending.head.extra.budget.usage() }
    }

    /// Replaces all that the channel holds, even if a panic has left it in the middle of a frame.
    ///
    /// The outline is one that [`contents`](Self::contents) could give, and fits `usage.capacity`.
    pub(crate) fn restore(
        &mut self,
        mould: &Mould,
        events: Vec<E>,
        outline: &Outline,
        usage: Usage,
    ) {
        // A twin's layout may differ from its loop's.
        let own = if Self::HAS_PARTS { self.progress.shape } else { mould.shape };
        let shape = Shape { capacity: usage.capacity, ..own };
        self.visible.clear();
        self.pending.clear();
        self.visible.reserve(shape.visible());
        self.pending.reserve(shape.pending());
        self.pending.head.extra.budget.restore(usage);
        let len = events.len();
        let visible = match shape.layout {
            Layout::Batches | Layout::Single => len - outline.pending,
            Layout::Log => 0,
            Layout::StagedLog => len,
        };
        let mut events = events.into_iter();
        events.by_ref().take(visible).for_each(|event| self.visible.push(event));
        events.for_each(|event| self.pending.push(event));
        if const { Self::HAS_PARTS } {
            self.progress.count.restore(len - outline.pending, usage.busiest_step);
            self.restore_readers(mould, len, outline);
        }
    }

    fn restore_readers(&mut self, mould: &Mould, len: usize, outline: &Outline) {
        let shown = Span { start: outline.shown.start, end: outline.shown.end };
        let readers = &mut *self.readers;
        for (cursor, waiting) in readers.cursors.iter_mut().zip(&outline.waiting) {
            cursor.position =
                if mould.scope == Scope::Phase { waiting.len() } else { waiting.start };
        }
        (readers.view, readers.batch, readers.passed) = (shown, shown, 0);
        (self.progress.limit, self.progress.waiter) = (self.capacity(), None);
        match mould.scope {
            Scope::Stream => {
                self.readers.batch = Span { start: len, end: 0 };
                self.progress.staged = self.visible.len();
                self.progress.all_read =
                    outline.waiting.iter().map(|it| it.start).fold(len, usize::min);
                self.limit_stream();
            }
            _ if !mould.shape.waits => {}
            Scope::Phase => self.show_rest(mould.next_lane),
            _ => self.extend_batch(),
        }
    }
}
