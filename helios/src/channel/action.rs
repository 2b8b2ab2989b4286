use crate::blueprint::CursorId;

/// Where a phase event waits for one fixed phase. Its length is kept in the cursor of this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lane(pub(crate) usize);

/// What the loop does to an event's channel between two systems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Discards the visible events, if there can be any, and shows the pending ones.
    Swap {
        discards: bool,
        grows: bool,
    },
    /// Discards the visible events.
    Discard,
    /// Discards the visible and the pending events.
    Clear,
    /// Discards the events of a channel that has only the one buffer.
    ClearPending,
    /// Begins a fixed step for a frame event: shows all that is new to the phase with this cursor.
    Admit(Option<CursorId>),
    /// Ends a fixed phase for a frame event: shows the frame's batch again.
    ShowBatch,
    /// The swap of a frame event that waits.
    Publish,
    /// The swap of a phase event that waits, with the lanes of the next phase and the one after.
    Route {
        into: Option<Lane>,
        then: Option<Lane>,
    },
    /// Begins a fixed step for a phase event: shows a lane. New pushes are bound for `then`.
    Serve {
        lane: Lane,
        then: Option<Lane>,
    },
    /// Ends a phase with held readers of a frame event: what they have had no longer takes room.
    Release,
    /// Begins to count the pushes of a fixed step.
    BeginStep,
    EndStep,
    /// Notes the length of a stream, as a pass begins whose readers might be skipped.
    BeginPass,
    /// Moves these readers of a stream past what waited when their pass began.
    EndPass(Cursors),
    /// Moves these readers of a stream to its end, because their fixed phase is skipped.
    Skip(Cursors),
    /// Drops the part of a stream that everyone has had.
    EndFrame(Ending),
    /// Shows the host what start-up or shutdown has pushed to a stream.
    ShowHost,
    /// Discards every event, because a state has crossed the mask that they are declared `in`.
    DiscardAll,
}

/// What the end of a frame needs to know of a stream. In a compiled loop these are constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// Whether to keep the part that the host sees.
    pub(crate) external: bool,
    pub(crate) is_staged: bool,
    pub(crate) waits: bool,
    pub(crate) cursors: usize,
}

/// A range of a channel's cursors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursors {
    pub(crate) start: usize,
    pub(crate) end: usize,
}
