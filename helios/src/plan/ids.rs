//! Positions in a plan's tables.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub usize);
    )*};
}

ids! {
    /// A declared type.
    SlotId,
    /// One place where a system is listed.
    SystemId,
    StepId,
    PhaseId,
    HookId,
    /// A state, in the order in which states are applied.
    StateId,
    /// One of the positions that an event channel keeps for readers whose events wait.
    Mark,
}

impl SlotId {
    pub const TIME: Self = Self(0);
}

/// A command type, as it appears in the log that keeps commands in order across types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub u8);
