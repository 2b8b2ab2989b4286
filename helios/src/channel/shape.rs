/// The room that a channel needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The pushes that fit between two swaps; for a stream, in a step or in the rest of a frame.
    pub capacity: usize,
    /// The size of the buffer that readers see, as a multiple of `capacity`.
    pub batches: usize,
    pub cursors: usize,
    /// Whether some reader's events can wait beyond their batch.
    pub waits: bool,
    /// Whether the pushes of each fixed step are counted.
    pub(crate) counts_steps: bool,
    /// How many times the declared capacity the slowest frame can push.
    pub(crate) periods: usize,
    pub(crate) layout: Layout,
}

/// What a channel's two buffers are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Writers fill the pending buffer, and readers see the visible one.
    Batches,
    /// A pass event that is never pushed while it is visible, so readers see the pending buffer.
    Single,
    /// A stream, whose readers see the pending buffer itself.
    Log,
    /// A stream that can grow while its writer reads it, so that the events being read must not
    /// share a buffer with those being pushed. They move to the visible one between systems.
    StagedLog,
}

impl Shape {
    pub(crate) const fn plain(capacity: usize) -> Self {
        Self {
            capacity,
            batches: 1,
            cursors: 0,
            waits: false,
            counts_steps: false,
            periods: 1,
            layout: Layout::Batches,
        }
    }

    pub(crate) const fn is_stream(&self) -> bool {
        matches!(self.layout, Layout::Log | Layout::StagedLog)
    }

    pub(crate) const fn has_cursors(&self) -> bool {
        self.waits || self.is_stream()
    }

    pub(super) const fn has_progress(&self) -> bool {
        self.waits || self.counts_steps || self.is_stream()
    }

    /// The length of the pending buffer.
    pub const fn pending(&self) -> usize {
        match self.layout {
            Layout::Log => self.capacity.saturating_mul(self.batches),
            Layout::Batches | Layout::Single | Layout::StagedLog => self.capacity,
        }
    }

    /// The length of the visible buffer.
    pub const fn visible(&self) -> usize {
        match self.layout {
            Layout::Single | Layout::Log => 0,
            Layout::Batches | Layout::StagedLog => self.capacity.saturating_mul(self.batches),
        }
    }
}
