use crate::blueprint::CursorId;

/// Where a phase event waits for one fixed phase. Its length is kept in the cursor of this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lane(pub(crate) usize);

/// What the loop does to an event's channel between two systems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Discards the visible events, if there can be any, and shows the pending ones.
    Swap { discards: bool, grows: bool },
    /// Discards the visible events.
    Discard,
    /// Discards the visible and the pending events.
    Clear,
    /// Begins a fixed step for a frame event: shows all that is new to the phase with this cursor.
    Admit(Option<CursorId>),
    /// Ends a fixed phase for a frame event: shows the frame's batch again.
    ShowBatch,
    /// The swap of a frame event that waits.
    Publish,
    /// The swap of a phase event that waits, with the lanes of the next phase and the one after.
    Route { into: Option<Lane>, then: Option<Lane> },
    /// Begins a fixed step for a phase event: shows a lane. New pushes are bound for `then`.
    Serve { lane: Lane, then: Option<Lane> },
}
