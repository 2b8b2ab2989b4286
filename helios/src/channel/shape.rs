//! What the analysis decides about a channel: how it delivers, and how large its buffers are.

use crate::blueprint::limits::MAX_STRETCH;

/// How a channel delivers its events, and how much memory that takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Shape {
    /// The pushes that fit between two swaps; for a stream, in a step or in the rest of a frame.
    pub(crate) capacity: usize,
    /// How many cursors the channel keeps for the readers and fixed phases that its events wait for.
    pub cursors: usize,
    /// How many times the declared capacity the slowest frame can push.
    pub(crate) periods: usize,
    /// How many pushes of a phase or frame event fit in each fixed step, and in the rest of a frame,
    /// even if their batch has reached the capacity. It is 0 where no frame rate can make them need that.
    pub(crate) sure_pushes: usize,
    pub(crate) delivery: Delivery,
    /// The channel takes more memory between systems, if the frame rate makes its contents pile up.
    pub(crate) stretches: bool,
    /// A phase whose speed raises its `max_steps` can push.
    pub(crate) is_sped_up: bool,
    /// Readers look at the buffer that writers push to, so no event is ever moved to another.
    pub(crate) has_one_buffer: bool,
    /// Some reader can fall more than a frame behind.
    pub(crate) waits: bool,
    /// A fixed step can push, and the pushes of each step are counted.
    pub(crate) counts_steps: bool,
    /// The log keeps the last frame's pushes even if every cursor has passed them, for the host or
    /// for readers that have no cursor.
    pub(crate) keeps_batch: bool,
    /// Some system has both a reader and a writer of this stream.
    pub(crate) is_read_by_writer: bool,
}

/// The ways in which events get from their writers to their readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
    /// No event waits. Each swap replaces all the visible events with the pending ones.
    Batches,
    /// A phase event that waits for the steps of fixed phases, each of which has a lane.
    Lanes,
    /// A frame event that waits in a log, for fixed steps or for held readers.
    FrameLog,
    /// A stream, which is a log in which every reader has a cursor.
    Stream,
}

impl Shape {
    /// The shape of a channel that only swaps two batches.
    pub(crate) const fn plain(capacity: usize) -> Self {
        Self {
            capacity,
            cursors: 0,
            periods: 1,
            sure_pushes: 0,
            stretches: false,
            is_sped_up: false,
            delivery: Delivery::Batches,
            has_one_buffer: false,
            waits: false,
            counts_steps: false,
            keeps_batch: false,
            is_read_by_writer: false,
        }
    }

    #[inline(always)]
    pub(crate) const fn is_stream(&self) -> bool {
        matches!(self.delivery, Delivery::Stream)
    }

    #[inline(always)]
    pub(crate) const fn is_batched(&self) -> bool {
        matches!(self.delivery, Delivery::Batches)
    }

    /// Whether the channel must keep track of more than the lengths of its buffers.
    pub(super) const fn needs_tracking(&self) -> bool {
        !self.is_batched() || self.counts_steps
    }

    /// The same shape for a channel that has grown to `capacity`.
    #[inline(always)]
    pub(super) const fn grown_to(self, capacity: usize) -> Self {
        Self { capacity, ..self }
    }

    /// The most that one frame can push.
    #[inline(always)]
    pub(super) const fn slowest_frame(&self) -> usize {
        if self.is_stream() { self.capacity.saturating_mul(self.periods) } else { self.capacity }
    }

    /// The most events that may wait for one reader: one frame's wait while another's are pushed,
    /// and many times that in a channel that stretches.
    #[inline(always)]
    pub(super) const fn max_backlog(&self) -> usize {
        self.slowest_frame().saturating_mul(if self.stretches { 2 * MAX_STRETCH } else { 2 })
    }

    /// The length that the buffer which readers look at begins with.
    #[inline(always)]
    pub(crate) const fn readable(&self) -> usize {
        self.slowest_frame().saturating_mul(match self.delivery {
            Delivery::Batches => return self.batch_room(),
            // Each lane holds a backlog, and one batch is on show.
            Delivery::Lanes => 1 + 2 * self.cursors,
            // Read events stay until the frame ends, so a backlog can lie behind them.
            Delivery::Stream if self.waits => 3,
            Delivery::Stream | Delivery::FrameLog => 2,
        })
    }

    /// Room for a batch that is within the capacity as its last period begins.
    const fn batch_room(&self) -> usize {
        self.capacity.saturating_add(self.sure_pushes)
    }

    /// The length that the buffer which writers push to begins with.
    #[inline(always)]
    pub const fn pending(&self) -> usize {
        if self.has_one_buffer { self.readable() } else { self.batch_room() }
    }

    /// The length that the other buffer begins with.
    #[inline(always)]
    pub const fn visible(&self) -> usize {
        if self.has_one_buffer { 0 } else { self.readable() }
    }
}

#[cfg(feature = "dynamic")]
impl Shape {
    /// Whether it is the commonest kind of stream: one that neither a fixed phase nor the host takes part in.
    #[inline(always)]
    pub(crate) fn is_plain_stream(&self) -> bool {
        self.is_stream()
            && self.sure_pushes == 0
            && !(self.stretches
                | self.is_sped_up
                | self.waits
                | self.counts_steps
                | self.keeps_batch)
    }

    /// The same shape, with those facts as constants, for the optimiser to fold as in a compiled loop.
    #[inline(always)]
    pub(crate) fn plain_stream(&self) -> Self {
        Self {
            delivery: Delivery::Stream,
            sure_pushes: 0,
            stretches: false,
            is_sped_up: false,
            waits: false,
            counts_steps: false,
            keeps_batch: false,
            ..*self
        }
    }
}
