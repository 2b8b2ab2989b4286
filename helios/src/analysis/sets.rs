use crate::blueprint::{StateId, Tag};

/// A set of command types and a set of states: those that can be waiting for their turn.
#[derive(Clone, Copy)]
pub(crate) struct Deferred {
    low_commands: u128,
    high_commands: u128,
    states: u64,
}

impl Deferred {
    pub(crate) const NOTHING: Self = Self { low_commands: 0, high_commands: 0, states: 0 };
    pub(crate) const COMMANDS: Self =
        Self { low_commands: u128::MAX, high_commands: u128::MAX, states: 0 };
    pub(crate) const STATES: Self = Self { states: u64::MAX, ..Self::NOTHING };

    pub(crate) const fn command(Tag(tag): Tag) -> Self {
        match tag {
            ..128 => Self { low_commands: 1 << tag, ..Self::NOTHING },
            _ => Self { high_commands: 1 << (tag - 128), ..Self::NOTHING },
        }
    }

    pub(crate) const fn state(state: StateId) -> Self {
        Self { states: 1 << state.0, ..Self::NOTHING }
    }

    pub(crate) const fn add(&mut self, other: Self) {
        self.low_commands |= other.low_commands;
        self.high_commands |= other.high_commands;
        self.states |= other.states;
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        Self {
            low_commands: self.low_commands & !other.low_commands,
            high_commands: self.high_commands & !other.high_commands,
            states: self.states & !other.states,
        }
    }

    /// Adds `other`, and tells whether any of it was new.
    pub(crate) const fn absorb(&mut self, other: Self) -> bool {
        let grows = other.without(*self).overlaps(other);
        self.add(other);
        grows
    }

    pub(crate) const fn overlaps(self, other: Self) -> bool {
        self.low_commands & other.low_commands != 0
            || self.high_commands & other.high_commands != 0
            || self.states & other.states != 0
    }

    pub(crate) const fn has_commands(self) -> bool {
        self.overlaps(Self::COMMANDS)
    }

    pub(crate) const fn has_states(self) -> bool {
        self.states != 0
    }

    #[expect(clippy::cast_possible_truncation, reason = "a bit's position is below 128")]
    pub(crate) const fn first_command(self) -> Option<Tag> {
        match (self.low_commands, self.high_commands) {
            (0, 0) => None,
            (0, high) => Some(Tag(128 + high.trailing_zeros() as u8)),
            (low, _) => Some(Tag(low.trailing_zeros() as u8)),
        }
    }

    pub(crate) const fn first_state(self) -> Option<StateId> {
        match self.states {
            0 => None,
            states => Some(StateId(states.trailing_zeros() as usize)),
        }
    }
}

/// What can be waiting at some point, on any of the ways that lead there.
#[derive(Clone, Copy)]
pub(crate) struct Backlog {
    pub(crate) all: Deferred,
    /// The commands that can be waiting at the same time as a state request. Only these can run in
    /// the flush that follows a change of state.
    pub(crate) beside_request: Deferred,
}

impl Backlog {
    pub(crate) const EMPTY: Self =
        Self { all: Deferred::NOTHING, beside_request: Deferred::NOTHING };

    /// Adds what is pushed and requested on every way.
    pub(crate) const fn add(&mut self, effect: Deferred) {
        self.all.add(effect);
        if effect.has_states() {
            self.beside_request = self.all.without(Deferred::STATES);
        } else if self.all.has_states() {
            self.beside_request.add(effect);
        }
    }

    /// Adds other ways, and tells whether they brought anything new.
    pub(crate) const fn merge(&mut self, other: Self) -> bool {
        self.all.absorb(other.all) | self.beside_request.absorb(other.beside_request)
    }
}
