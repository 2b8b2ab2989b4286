//! What the host does with a channel between frames.
#![allow(unsafe_code)]

use super::{Events, Full, Overflow, Progress, Rooms};
use crate::channel::{ChannelStats, StepStats};

impl<E, R: Rooms> Events<E, R> {
    /// Between frames: the frame events that the next frame will read, or what the last frame's
    /// systems pushed to a stream.
    pub(crate) fn upcoming(&self) -> &[E] {
        if const { Self::HAS_PARTS } && self.progress.shape.is_stream() {
            self.readers.view.of(self.log())
        } else if const { Self::HAS_PARTS } && self.progress.shape.waits {
            self.readers.batch.of(&self.visible)
        } else {
            &self.visible
        }
    }

    /// Between frames: adds to what the next frame will read.
    pub(crate) fn send(&mut self, event: E) -> Result<(), Full<E>> {
        if const { Self::HAS_PARTS } && self.progress.shape.is_stream() {
            return self.send_to_stream(event);
        }
        while self.upcoming().len() >= self.capacity() || self.visible.len() >= self.room() {
            let head = &mut self.pending.head;
            let Overflow::Grow = head.extra.budget.overflow else { return Err(Full(event)) };
            let progress = Self::HAS_PARTS.then(|| &mut *self.progress);
            // SAFETY: The channel was declared to grow, and is borrowed exclusively.
            unsafe { head.grow(progress, core::alloc::Layout::new::<E>()) };
        }
        self.visible.reserve(self.room());
        self.visible.push(event);
        self.observe(self.visible.len());
        if const { Self::HAS_PARTS } && self.progress.shape.waits {
            self.extend_batch();
        }
        Ok(())
    }

    /// Its row of the loop's statistics.
    pub fn stats(&self) -> ChannelStats {
        let budget = &self.pending.head.extra.budget;
        if const { !Self::HAS_PARTS } {
            return budget.stats(self.pending.len());
        }
        let Progress { shape, count, .. } = &*self.progress;
        let (now, step_capacity) = if shape.is_stream() {
            (count.since_start(self.total()), budget.capacity)
        } else {
            (self.pending.len(), budget.capacity / shape.periods)
        };
        let busiest_step = shape
            .counts_steps
            .then_some(StepStats { pushed: count.busiest_step, capacity: step_capacity });
        ChannelStats { busiest_step, ..budget.stats(now) }
    }
}
