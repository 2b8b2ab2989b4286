/// The room that a channel needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The pushes that fit between two swaps.
    pub capacity: usize,
    /// The size of the visible buffer, as a multiple of `capacity`.
    pub batches: usize,
    pub cursors: usize,
    /// Whether some reader's events can wait beyond their batch.
    pub waits: bool,
}

impl Shape {
    pub(crate) const fn plain(capacity: usize) -> Self {
        Self { capacity, batches: 1, cursors: 0, waits: false }
    }

    pub const fn visible(&self) -> usize {
        self.capacity.saturating_mul(self.batches)
    }
}
