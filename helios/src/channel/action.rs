//! What a loop does to an event's channel between two systems.
//!
//! The analysis picks the actions for each position in the frame. In a compiled loop they are
//! constants, so the optimiser keeps only the code that the channel needs there.

use super::shape::Shape;
use crate::blueprint::CursorId;

/// One thing that a loop does to a channel. The variants are grouped by the deliveries that use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Batches: shows the pending events. The flags say whether visible events may be there to
    /// discard, and whether the channel may have grown.
    Swap { discards: bool, grows: bool },
    /// Batches: discards the events of one buffer or of both.
    Clear { visible: bool, pending: bool },

    /// Lanes: ends a phase. The pending events go `into` the lane of the next phase, or on show if
    /// it has none. The pushes of that phase are `then` bound for the lane of the one after it.
    Route { into: Option<Lane>, then: Option<Lane> },
    /// Lanes: begins a fixed step by showing the events in its `lane`.
    Serve { lane: Lane, then: Option<Lane> },

    /// A frame log: begins a fixed step by showing all that is new to the phase with this cursor.
    Admit(Option<CursorId>),
    /// A frame log: ends a phase that has a cursor, and shows the frame's batch again.
    EndPhase,
    /// Any log: drops what every reader has had. It carries the shape, to have that as a constant.
    EndFrame(Shape),
    /// A stream: notes its length, as a pass begins whose readers might be skipped.
    BeginPass,
    /// A stream: moves these readers past what waited when their pass began.
    EndPass(CursorRange),
    /// A stream: moves these readers to its end, because their fixed phase is skipped.
    SkipPhase(CursorRange),
    /// A stream: shows the host what start-up or shutdown has pushed.
    ShowHost,

    /// Any delivery: begins to count the pushes of a fixed step.
    BeginStep,
    /// Any delivery: goes back to counting the pushes of the rest of the frame.
    EndStep,
    /// Any delivery: discards every event, because a state has crossed the mask of its `in`.
    DiscardAll,
}

/// Where a phase event waits for one fixed phase. The cursor of this number holds its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lane(pub(crate) usize);

/// Some neighbouring cursors of a channel. Unlike a `Range`, it is `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CursorRange {
    pub(crate) start: usize,
    pub(crate) end: usize,
}
