//! What the host does with a channel between frames.
#![allow(unsafe_code)]

use core::alloc::Layout;

use super::Events;
use crate::blueprint::Overflow;
use crate::channel::full::Full;
use crate::channel::room::Rooms;
use crate::channel::stats::{ChannelStats, StepStats};

impl<E, R: Rooms> Events<E, R> {
    /// The frame events that the next frame will read, or what the last frame pushed to a stream.
    pub(crate) fn upcoming(&self) -> &[E] {
        if const { R::TRACKS } && !self.shape().is_batched() {
            self.tracking.batch.of(self.log(self.shape()))
        } else {
            &self.visible
        }
    }

    /// Adds an event to what the next frame will read.
    pub(crate) fn send(&mut self, event: E) -> Result<(), Full<E>> {
        if const { R::TRACKS } && self.shape().is_stream() {
            // SAFETY: The channel is borrowed exclusively.
            unsafe { Self::writer(self) }.try_push(event)?;
            self.tracking.next_batch = self.end();
            return Ok(());
        }
        while !self.fits_a_send() {
            let head = &mut self.pending.head;
            let Overflow::Grow = head.extra.budget.overflow else { return Err(Full(event)) };
            let limit = R::TRACKS.then(|| &mut self.tracking.limit);
            // SAFETY: The channel was declared to grow, holds `E`s, and is borrowed exclusively.
            unsafe { head.grow(limit, Layout::new::<E>()) };
        }
        self.visible.reserve(self.shape().visible());
        self.visible.stretch_to(self.visible.len() + 1);
        self.visible.push(event);
        self.observe(self.visible.len());
        if const { R::TRACKS } && !self.shape().is_batched() {
            self.extend_batch();
        }
        Ok(())
    }

    /// Whether one more frame event fits into the batch, and into the backlog of its slowest reader.
    fn fits_a_send(&self) -> bool {
        let (shape, batch) = (self.shape(), self.upcoming().len());
        let is_sure = shape.sure_pushes > 0
            && batch.saturating_sub(self.tracking.from_steps) < shape.sure_pushes;
        (batch < shape.capacity || is_sure) && self.visible.len() < shape.max_backlog()
    }

    /// The channel's row of the loop's statistics.
    pub fn stats(&self) -> ChannelStats {
        let shape = self.shape();
        let busiest_step = shape.counts_steps.then(|| StepStats {
            pushed: self.tracking.limit.count.busiest_step,
            capacity: shape.slowest_frame() / shape.periods,
        });
        ChannelStats { busiest_step, ..self.pending.head.extra.budget.stats(self.pushed()) }
    }
}
