//! The model's rules of capacity.

use crate::kinds::{Kind, Scope};

/// Why a push may fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refusal {
    Batch,
    Backlog,
    StreamStep,
    StreamFrame,
    StreamBacklog,
}

/// The pushes that count against one limit: a batch, a step, or the rest of a frame.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pushed: usize,
    /// Those that no change of state has discarded. Whether the others still count is left open.
    kept: usize,
}

impl Tally {
    fn and_one(self) -> Self {
        Self { pushed: self.pushed + 1, kept: self.kept + 1 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Host,
    Step,
    RestOfFrame,
}

#[derive(Default)]
pub struct Room {
    /// Of a stream, as declared. Of any other event, between two swaps.
    capacity: usize,
    /// The most events that may wait for one reader.
    max_waiting: usize,
    /// In a channel that stretches: the pushes that fit in any step, and in the rest of any frame.
    sure: usize,
    /// Whether a period of this batch has pushed more than that, and so used the room of the others.
    is_overdrawn: bool,
    step: Tally,
    /// The pushes of `batch` and of `last_batch` that were made outside steps.
    outside_steps: [Tally; 2],
    /// This batch, or for a stream the rest of this frame.
    batch: Tally,
    /// The batch that `send` joins, unless this is a stream.
    last_batch: Tally,
    /// The most events that one reader had not had when the last phase ended, and all since.
    waiting: usize,
}

impl Room {
    /// `slowest_frame` is how many capacities' worth of events one frame can push.
    pub fn new(capacity: usize, slowest_frame: usize) -> Self {
        Self {
            capacity,
            max_waiting: capacity.saturating_mul(2 * slowest_frame),
            ..Self::default()
        }
    }

    /// For a channel that takes more room, so that its `declared` capacity fits at any frame rate.
    pub fn stretching(self, declared: usize) -> Self {
        Self { sure: declared, max_waiting: self.max_waiting.saturating_mul(1024), ..self }
    }

    /// Checks that the loop was right to take or to refuse an event, when the reader that is
    /// furthest behind has `unread`. Returns the reason for a refusal.
    pub fn judge(
        &mut self,
        kind: Kind,
        origin: Origin,
        unread: usize,
        is_refused: bool,
    ) -> Option<Refusal> {
        let period = match origin {
            Origin::Step => self.step,
            Origin::Host if kind.scope != Scope::Stream => self.outside_steps[1],
            Origin::Host | Origin::RestOfFrame => self.outside_steps[0],
        };
        let (tally, limit) = match (kind.scope, origin) {
            (Scope::Stream, Origin::Step) => (&mut self.step, Refusal::StreamStep),
            (Scope::Stream, _) => (&mut self.batch, Refusal::StreamFrame),
            (_, Origin::Host) => (&mut self.last_batch, Refusal::Batch),
            _ => (&mut self.batch, Refusal::Batch),
        };
        let (waiting, backlog) = match kind.scope {
            Scope::Stream => (unread, Refusal::StreamBacklog),
            Scope::Phase | Scope::Frame => (self.waiting, Refusal::Backlog),
        };
        if is_refused {
            let is_at_limit =
                tally.pushed >= self.capacity && (period.pushed >= self.sure || self.is_overdrawn);
            assert!(is_at_limit || waiting >= self.max_waiting, "{kind:?} had room");
            return Some(if is_at_limit { limit } else { backlog });
        }
        assert!(
            tally.kept < self.capacity || period.kept < self.sure,
            "{kind:?} took more than its capacity"
        );
        // A phase event is bound for one phase, whatever waits for another.
        assert!(kind.scope == Scope::Phase || unread < self.max_waiting, "{kind:?} was backed up");
        *tally = tally.and_one();
        self.is_overdrawn |= period.pushed >= self.sure;
        match origin {
            Origin::Step => self.step = period.and_one(),
            Origin::Host if kind.scope != Scope::Stream => self.outside_steps[1] = period.and_one(),
            Origin::Host | Origin::RestOfFrame => self.outside_steps[0] = period.and_one(),
        }
        self.waiting += 1;
        None
    }

    pub fn begin_step(&mut self) {
        self.step = Tally::default();
    }

    pub fn end_phase(&mut self, unread: usize) {
        self.waiting = unread;
    }

    pub fn end_batch(&mut self) {
        self.last_batch = std::mem::take(&mut self.batch);
        self.is_overdrawn = false;
        self.outside_steps = [Tally::default(), self.outside_steps[0]];
    }

    pub fn discard(&mut self) {
        (self.step.kept, self.batch.kept, self.waiting) = (0, 0, 0);
        self.outside_steps[0].kept = 0;
    }
}
