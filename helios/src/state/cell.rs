//! A state's current value, and its changes.

use super::{Request, State};
use crate::blueprint::{Edge, Hook, StateId};

/// One variant of some state, as the bit that masks have for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Variant(pub(crate) u64);

impl Variant {
    #[inline]
    pub(crate) fn value<S: State>(self) -> &'static S {
        &S::VARIANTS[self.index()]
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.trailing_zeros() as usize
    }
}

/// The storage of one state, with its type erased.
#[derive(Clone, Copy)]
pub struct StateCell {
    pub(crate) current: Variant,
    pub(crate) request: Request,
    /// The request being applied, set aside so that hooks can make new ones.
    taken: Request,
}

impl StateCell {
    /// Starts in `initial`, with no request.
    pub fn new<S: State>(initial: S) -> Self {
        let current = Variant(1 << initial.variant_index());
        Self { current, request: Request::None, taken: Request::None }
    }

    #[inline]
    pub(crate) fn is_requested(&self) -> bool {
        !matches!(self.request, Request::None)
    }

    pub(crate) fn take_request(&mut self) {
        self.taken = core::mem::take(&mut self.request);
    }

    /// What the taken request changes, if anything.
    pub(crate) fn change(&self, state: StateId) -> Option<Change> {
        let to = match self.taken {
            Request::None => return None,
            Request::Set(variant) if Variant(1 << variant) == self.current => return None,
            Request::Set(variant) => Variant(1 << variant),
            Request::Reenter => self.current,
        };
        Some(Change { state, from: self.current, to })
    }

    /// Start-up enters the initial state as a re-entry would.
    pub(crate) fn first_entry(&self, state: StateId) -> HookTrigger {
        Change { state, from: self.current, to: self.current }.at(Edge::Enter)
    }
}

/// A change of one state. It is a re-entry if both ends are the same.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    state: StateId,
    from: Variant,
    pub(crate) to: Variant,
}

impl Change {
    pub(crate) fn at(self, edge: Edge) -> HookTrigger {
        let (inside, outside) = match edge {
            Edge::Exit => (self.from, self.to),
            Edge::Enter => (self.to, self.from),
        };
        HookTrigger { state: self.state, edge, inside: inside.0, outside: outside.0 & !inside.0 }
    }
}

/// One half of a change, which decides the hooks that run.
#[derive(Clone, Copy)]
pub struct HookTrigger {
    state: StateId,
    edge: Edge,
    inside: u64,
    outside: u64,
}

impl HookTrigger {
    #[inline]
    pub(crate) fn triggers(self, hook: Hook) -> bool {
        hook.mask.state == self.state
            && hook.edge == self.edge
            && hook.mask.bits & self.inside != 0
            && hook.mask.bits & self.outside == 0
    }
}
