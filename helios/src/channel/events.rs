//! The events of one type: those being pushed, and those on show.
#![allow(unsafe_code)]

#[cfg(feature = "dynamic")]
mod reshape;
mod waiting;

#[cfg(feature = "dynamic")]
pub(crate) use reshape::Reshape;

use super::budget::Budget;
use super::buffer::Buffer;
use super::room::{Heap, Rooms};
use super::{Action, Shape};
use super::{ChannelStats, EventReader, EventWriter, Full};
use crate::blueprint::{CursorId, Overflow};
use waiting::Span;

/// Writers touch only `pending` and `budget`, and readers only the rest, so a system can have both.
pub struct Events<E, R: Rooms = Heap> {
    pending: Buffer<E, R::Pending>,
    budget: Budget,
    visible: Buffer<E, R::Visible>,
    // The other fields matter only where events wait; see `waiting`.
    cursors: Buffer<usize, R::Cursors>,
    /// The part of `visible` that readers see now.
    view: Span,
    /// The part that belongs to this frame.
    batch: Span,
    shape: Shape,
}

/// Which of a channel's events one reader is shown.
#[derive(Clone, Copy)]
pub(crate) enum Selection {
    Everything,
    View,
    /// Those after its own cursor, which then moves on.
    Since(CursorId),
}

impl<E, R: Rooms> Events<E, R> {
    pub(crate) fn new(name: &'static str, shape: Shape, overflow: Overflow) -> Self {
        let mut cursors = Buffer::with_capacity(shape.cursors);
        for _ in 0..shape.cursors {
            cursors.push(0);
        }
        Self {
            pending: Buffer::with_capacity(shape.capacity),
            budget: Budget::new(name, shape.capacity, overflow),
            visible: Buffer::with_capacity(shape.visible()),
            cursors,
            view: Span::EMPTY,
            batch: Span::EMPTY,
            shape,
        }
    }

    /// # Safety
    ///
    /// For `'a`, the channel has no other writer, and is otherwise only read.
    #[inline]
    pub(crate) unsafe fn writer<'a>(this: *mut Self, overflow: Overflow) -> EventWriter<'a, E> {
        // SAFETY: No other writer lives. The pending buffer always has room for the budget's capacity,
        // which its limit never exceeds.
        unsafe {
            let pending = &mut *Buffer::raw_parts(&raw mut (*this).pending);
            EventWriter::new(pending, &mut (*this).budget, overflow)
        }
    }

    /// # Safety
    ///
    /// For `'a`, only readers and a writer use the channel. A cursor is this reader's alone.
    #[inline]
    pub(crate) unsafe fn reader<'a>(this: *mut Self, selection: Selection) -> EventReader<'a, E> {
        // SAFETY: A writer never touches `visible`. Other readers may be moving their own cursors,
        // so this one is reached without borrowing them.
        unsafe {
            let visible: &[E] = &(*this).visible;
            EventReader::new(match selection {
                Selection::Everything => visible,
                Selection::View => (*this).view.of(visible),
                Selection::Since(CursorId(cursor)) => {
                    let cursor = Buffer::raw_data(&raw mut (*this).cursors).add(cursor);
                    let end = (*this).view.end;
                    Span { start: cursor.replace(end), end }.of(visible)
                }
            })
        }
    }

    /// Carries out one of the analysis's actions.
    ///
    /// # Safety
    ///
    /// The action comes from a plan that gives the channel its present shape and overflow policy.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn perform(&mut self, action: Action) {
        match action {
            Action::Swap { discards, grows } => {
                if discards {
                    self.visible.clear();
                }
                self.budget.observe(self.pending.len());
                if grows {
                    self.visible.take_over_grown(&mut self.pending);
                } else {
                    // SAFETY: A channel that neither grows nor waits has two buffers of one size.
                    unsafe { self.visible.take_over(&mut self.pending) };
                }
            }
            Action::Discard => self.visible.clear(),
            Action::Clear => {
                self.visible.clear();
                self.clear_pending();
            }
            Action::Admit(cursor) => self.admit(cursor),
            Action::ShowBatch => self.view = self.batch,
            Action::Publish => self.publish(),
            Action::Route { into, then } => self.route(into, then),
            Action::Serve { lane, then } => self.serve(lane, then),
        }
    }

    /// What has been pushed since the last swap or delivery.
    #[inline]
    pub(crate) fn pending(&self) -> &[E] {
        &self.pending
    }

    #[inline]
    pub(crate) fn clear_pending(&mut self) {
        self.budget.observe(self.pending.len());
        self.pending.clear();
    }

    /// For a frame event between frames: what the next frame will read.
    pub(crate) fn upcoming(&self) -> &[E] {
        if self.shape.waits { self.batch.of(&self.visible) } else { &self.visible }
    }

    /// For a frame event between frames: adds to what the next frame will read.
    pub(crate) fn send(&mut self, event: E) -> Result<(), Full<E>> {
        while self.upcoming().len() >= self.budget.capacity || self.visible.len() >= self.room() {
            let Overflow::Grow = self.budget.overflow else { return Err(Full(event)) };
            // SAFETY: The buffer is borrowed exclusively.
            self.budget.grow(unsafe { &mut *Buffer::raw_parts(&raw mut self.pending) });
        }
        self.visible.reserve(self.room());
        self.visible.push(event);
        self.budget.observe(self.visible.len());
        if self.shape.waits {
            self.extend_batch();
        }
        Ok(())
    }

    /// How many events `visible` may hold.
    #[inline]
    fn room(&self) -> usize {
        self.budget.capacity.saturating_mul(self.shape.batches)
    }

    /// Its row of the loop's statistics.
    pub fn stats(&self) -> ChannelStats {
        self.budget.stats(self.pending.len())
    }
}

impl<E: Clone, R: Rooms> Clone for Events<E, R> {
    fn clone(&self) -> Self {
        let (pending, visible, cursors) =
            (self.pending.clone(), self.visible.clone(), self.cursors.clone());
        Self { pending, visible, cursors, ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.pending.clone_from(&source.pending);
        self.visible.clone_from(&source.visible);
        self.budget = source.budget;
        if source.shape.waits {
            self.cursors.clone_from(&source.cursors);
            (self.view, self.batch) = (source.view, source.batch);
        }
    }
}
