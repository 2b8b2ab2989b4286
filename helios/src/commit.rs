bitflags::bitflags! {
    /// What a commit point does. The parts run in the order of the flags below.
    ///
    /// In a `gameloop!` the flags are written bare: `commit(Structural | ApplyStates)`. A `commit`
    /// without flags is `commit(PassEvents)`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct CommitPoint: u8 {
        /// Swaps pass events: discards the visible ones and shows those pushed since the last swap.
        const PassEvents = 1;
        /// Runs the waiting commands. Immediate events are delivered after the managers' turn.
        const FlushCommands = 1 << 1;
        /// Runs the managers, then delivers immediate events.
        const FlushManagers = 1 << 2;
        /// Applies the requested states and runs their hooks.
        const ApplyStates = 1 << 3;
        /// `PassEvents | FlushCommands | FlushManagers`.
        const Structural =
            Self::PassEvents.bits() | Self::FlushCommands.bits() | Self::FlushManagers.bits();
    }
}

impl CommitPoint {
    pub(crate) const FLUSH: Self = Self::FlushCommands.union(Self::FlushManagers);
}
