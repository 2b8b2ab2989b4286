//! What a system does with each slot that it takes.

use super::SlotId;

/// One parameter of a system.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub slot: SlotId,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Borrow,
    BorrowMut,
    Read,
    Write,
    Command,
    Request,
    /// Looks at the change of state that a hook runs for.
    Transition,
    /// `&` of a resource, for the sake of the claims that follow this use.
    Share,
    Claim,
    ClaimMut,
    /// The claims since the last `Share` reach only items that have this part.
    Has,
    /// The claims since the last `Share` reach only items that lack this part.
    Lacks,
}

impl Access {
    /// Whether it says something about a part, and borrows nothing.
    pub(crate) const fn is_fact(self) -> bool {
        matches!(self, Self::Has | Self::Lacks)
    }

    pub(crate) const fn is_of_part(self) -> bool {
        self.is_fact() || matches!(self, Self::Claim | Self::ClaimMut)
    }
}
