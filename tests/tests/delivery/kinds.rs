//! The events of the loops under test, as the model knows them.

use crate::script::Mode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Phase,
    Frame,
    Stream,
}

/// For which of a phase's readers an event is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    Nobody,
    FirstReader,
    FirstPass,
    Everybody,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Users {
    /// Every reader pushes it too.
    All,
    /// So do those of this one, but none is in a fixed phase, so the channel needs no waiting room.
    OutsideFixedPhases,
    /// All read it, and one phase pushes it.
    OneWriter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kind {
    /// The number in its type, `Signal<ID>`, and its place in `ALL`.
    pub id: usize,
    pub scope: Scope,
    pub users: Users,
    pub hold: Hold,
    pub is_extern: bool,
    /// It is declared `in Mode::Free | Mode::First`.
    pub has_mask: bool,
}

impl Kind {
    pub const ALL: [Self; 11] = [
        Self::new(0, Scope::Phase, Users::All),
        Self::new(1, Scope::Frame, Users::All).external(),
        Self::new(2, Scope::Frame, Users::All).external().held_for(Hold::Everybody),
        Self::new(3, Scope::Frame, Users::All).external().held_for(Hold::FirstReader).masked(),
        Self::new(4, Scope::Stream, Users::All).external(),
        Self::new(5, Scope::Stream, Users::All).external().held_for(Hold::Everybody).masked(),
        Self::new(6, Scope::Stream, Users::All).held_for(Hold::FirstPass),
        Self::new(7, Scope::Frame, Users::OneWriter),
        Self::new(8, Scope::Stream, Users::OneWriter),
        Self::new(9, Scope::Phase, Users::OutsideFixedPhases),
        Self::new(10, Scope::Frame, Users::OutsideFixedPhases).external(),
    ];

    const fn new(id: usize, scope: Scope, users: Users) -> Self {
        Self { id, scope, users, hold: Hold::Nobody, is_extern: false, has_mask: false }
    }

    const fn external(self) -> Self {
        Self { is_extern: true, ..self }
    }

    const fn held_for(self, hold: Hold) -> Self {
        Self { hold, ..self }
    }

    const fn masked(self) -> Self {
        Self { has_mask: true, ..self }
    }

    pub fn is_discarded_between(self, from: Mode, to: Mode) -> bool {
        let is_inside = |mode| matches!(mode, Mode::Free | Mode::First);
        self.has_mask && is_inside(from) != is_inside(to)
    }
}
