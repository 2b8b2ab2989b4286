//! The events of one type: those being pushed, and those on show.
#![allow(unsafe_code)]

#[cfg(feature = "dynamic")]
mod reshape;
mod waiting;

#[cfg(feature = "dynamic")]
pub(crate) use reshape::Reshape;

use super::buffer::Buffer;
use super::intake::Intake;
use super::room::{Heap, Rooms};
use super::{ChannelStats, EventReader, EventWriter, Full};
use crate::check::{Action, Shape};
use crate::plan::{Mark, Overflow};
use waiting::Span;

/// Writers touch only `pending` and `intake`, and readers only the rest, so a system can have both.
pub struct Events<E, R: Rooms = Heap> {
    pending: Buffer<E, R::Pending>,
    intake: Intake,
    visible: Buffer<E, R::Visible>,
    // The other fields matter only where events wait; see `waiting`.
    marks: Buffer<usize, R::Marks>,
    /// The part of `visible` that readers see now.
    view: Span,
    /// The part that belongs to this frame.
    batch: Span,
    shape: Shape,
}

/// Which of a channel's events one reader is shown.
#[derive(Clone, Copy)]
pub(crate) enum Sight {
    Everything,
    View,
    /// Those after its own mark, which then moves on.
    Since(Mark),
}

impl<E, R: Rooms> Events<E, R> {
    pub(crate) fn new(name: &'static str, shape: Shape, overflow: Overflow) -> Self {
        let mut marks = Buffer::with_capacity(shape.marks);
        for _ in 0..shape.marks {
            marks.push(0);
        }
        Self {
            pending: Buffer::with_capacity(shape.capacity),
            intake: Intake::new(name, shape.capacity, overflow),
            visible: Buffer::with_capacity(shape.visible()),
            marks,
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
        // SAFETY: By the contract. The pending buffer always has room for the intake's capacity,
        // which its limit never exceeds.
        unsafe {
            let pending = &mut *Buffer::raw_extent(&raw mut (*this).pending);
            EventWriter::new(pending, &mut (*this).intake, overflow)
        }
    }

    /// # Safety
    ///
    /// For `'a`, only readers and a writer use the channel. A mark is this reader's alone.
    #[inline]
    pub(crate) unsafe fn reader<'a>(this: *mut Self, sight: Sight) -> EventReader<'a, E> {
        // SAFETY: By the contract. Other readers may be moving their own marks, so this one is
        // reached without borrowing them.
        unsafe {
            let visible: &[E] = &(*this).visible;
            EventReader::new(match sight {
                Sight::Everything => visible,
                Sight::View => (*this).view.of(visible),
                Sight::Since(Mark(mark)) => {
                    let mark = Buffer::raw_data(&raw mut (*this).marks).add(mark);
                    let end = (*this).view.end;
                    Span { start: mark.replace(end), end }.of(visible)
                }
            })
        }
    }

    /// Carries out the plan's upkeep.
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
                self.intake.observe(self.pending.len());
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
            Action::Admit(mark) => self.admit(mark),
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
        self.intake.observe(self.pending.len());
        self.pending.clear();
    }

    /// For a frame event between frames: what the next frame will read.
    pub(crate) fn upcoming(&self) -> &[E] {
        if self.shape.waits { self.batch.of(&self.visible) } else { &self.visible }
    }

    /// For a frame event between frames: adds to what the next frame will read.
    pub(crate) fn send(&mut self, event: E) -> Result<(), Full<E>> {
        while self.upcoming().len() >= self.intake.capacity || self.visible.len() >= self.room() {
            let Overflow::Grow = self.intake.overflow else { return Err(Full(event)) };
            // SAFETY: The buffer is borrowed exclusively.
            self.intake.grow(unsafe { &mut *Buffer::raw_extent(&raw mut self.pending) });
        }
        self.visible.reserve(self.room());
        self.visible.push(event);
        self.intake.observe(self.visible.len());
        if self.shape.waits {
            self.extend_batch();
        }
        Ok(())
    }

    /// How many events `visible` may hold.
    #[inline]
    fn room(&self) -> usize {
        self.intake.capacity.saturating_mul(self.shape.batches)
    }

    /// Its row of the loop's statistics.
    pub fn stats(&self) -> ChannelStats {
        self.intake.stats(self.pending.len())
    }
}

impl<E: Clone, R: Rooms> Clone for Events<E, R> {
    fn clone(&self) -> Self {
        let (pending, visible, marks) =
            (self.pending.clone(), self.visible.clone(), self.marks.clone());
        Self { pending, visible, marks, ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.pending.clone_from(&source.pending);
        self.visible.clone_from(&source.visible);
        self.intake = source.intake;
        if source.shape.waits {
            self.marks.clone_from(&source.marks);
            (self.view, self.batch) = (source.view, source.batch);
        }
    }
}
