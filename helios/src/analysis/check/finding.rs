//! The mistakes that the checker can find in a listed system.

use crate::blueprint::{NodeId, SlotId, StateId, SystemId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Parameter(Misuse, SlotId),
    /// The system reads an event that has no writer.
    Unwritten(SlotId),
    /// The system reads an event whose writer runs only in shutdown, or handles a command that
    /// nothing pushes.
    WriterNeverRuns(SlotId, SystemId),
    /// The system misses all its counterparts. This pair comes closest.
    Missed(Side, Pair, Miss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misuse {
    Aliased,
    ClaimedTwice,
    WholeBesideParts,
    PartOfAnother,
    TwoEventWriters,
    TwoCommandWriters,
    TwoRequests,
    MutableState,
    MutableTime,
    MutableLent,
    ReadsImmediate,
    ReadsOutsidePass,
    ListenerWritesEvent,
    ListenerWritesCommand,
    ListenerRequests,
    TransitionOutsideHook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Reader,
    Writer,
}

/// A writer at one of the nodes where it runs, and a reader of the same event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub(crate) event: SlotId,
    pub(crate) writer: SystemId,
    pub(crate) pushed_at: NodeId,
    pub(crate) reader: SystemId,
    pub(crate) read_at: NodeId,
}

impl Pair {
    /// Whether the push comes before the reader begins, in one run through the frame's nodes.
    pub(crate) const fn is_pushed_first(self) -> bool {
        self.pushed_at.0 < self.read_at.0
            || (self.pushed_at.0 == self.read_at.0 && self.writer.0 < self.reader.0)
    }
}

/// Why a pair's reader does not see its writer's events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    FiltersExclude(StateId),
    /// The two run on different sides of the mask that the event is declared `in`.
    DiscardedBetween(StateId),
    /// The writer is a hook of a change that the event's `in` mask does not let it outlast.
    DiscardedWithHook(StateId),
    CommitLacksFlag(NodeId),
    /// The commit point between them is a plugin's, and the event is not that plugin's.
    CommitOfPlugin(NodeId),
    NoCommit,
    /// The writer runs in a commit point, whose swap has already happened.
    PushedAfterSwap,
    SwappedAway,
    /// The writer runs in the flush that ends a phase, one phase too late for the reader.
    FlushedTooLate,
    ClearedByFixedStep,
    WriterLater,
    OtherPhase,
    NotPreviousPhase,
}

impl Miss {
    /// Lower for a pair that was more likely meant to meet.
    pub(crate) const fn distance(self) -> u8 {
        match self {
            Self::FiltersExclude(_) | Self::DiscardedBetween(_) | Self::DiscardedWithHook(_) => 0,
            Self::CommitLacksFlag(_) | Self::CommitOfPlugin(_) => 1,
            Self::NoCommit => 2,
            Self::PushedAfterSwap => 3,
            Self::SwappedAway => 4,
            Self::FlushedTooLate => 5,
            Self::ClearedByFixedStep => 6,
            Self::WriterLater => 7,
            Self::OtherPhase => 8,
            Self::NotPreviousPhase => 9,
        }
    }
}
