//! Positions in a blueprint's tables.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub usize);
    )*};
}

ids! {
    /// A declared type.
    SlotId,
    /// One place where a system is listed.
    SystemId,
    /// A position in the frame.
    NodeId,
    PhaseId,
    HookId,
    /// One `use` of a plugin.
    PluginId,
    /// A state, in the order in which states are applied.
    StateId,
    /// How far one reader, or all the readers in one fixed phase, have come in an event's channel.
    CursorId,
}

impl NodeId {
    pub const STARTUP: Self = Self(0);
}

impl SlotId {
    pub const TIME: Self = Self(0);
}

/// A command type, as it appears in the log that keeps commands in order across types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub u8);
