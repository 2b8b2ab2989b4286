//! A state's current value, and its changes.

use super::{Request, State};
use crate::blueprint::{Edge, Hook, Mask, StateId};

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
    /// The positions of the two variants of the latest change, for its hooks.
    pub(crate) ends: (Option<u8>, Option<u8>),
}

impl StateCell {
    /// Starts in `initial`, with no request.
    pub fn new<S: State>(initial: S) -> Self {
        let current = Variant(1 << initial.variant_index());
        Self { current, request: Request::None, taken: Request::None, ends: (None, None) }
    }

    #[inline]
    pub(crate) fn is_requested(&self) -> bool {
        !matches!(self.request, Request::None)
    }

    pub(crate) fn take_request(&mut self) {
        self.taken = core::mem::take(&mut self.request);
    }

    /// What the taken request changes, if anything.
    pub(crate) fn change(&mut self, state: StateId) -> Option<Change> {
        let to = match self.taken {
            Request::None => return None,
            Request::Set(variant) if Variant(1 << variant) == self.current => return None,
            Request::Set(variant) => Variant(1 << variant),
            Request::Reenter => self.current,
        };
        Some(self.begin(state, Some(self.current), Some(to)))
    }

    /// Start-up, which comes from no state.
    pub(crate) fn first_entry(&mut self, state: StateId) -> Change {
        self.begin(state, None, Some(self.current))
    }

    /// Shutdown, which goes to no state.
    pub(crate) fn last_exit(&mut self, state: StateId) -> Change {
        self.begin(state, Some(self.current), None)
    }

    #[expect(clippy::cast_possible_truncation, reason = "a state has at most 64 variants")]
    fn begin(&mut self, state: StateId, from: Option<Variant>, to: Option<Variant>) -> Change {
        self.ends = (from.map(|from| from.index() as u8), to.map(|to| to.index() as u8));
        Change { state, from, to }
    }
}

/// A change of one state. It is a re-entry if both ends are the same.
#[derive(Clone, Copy)]
pub struct Change {
    state: StateId,
    from: Option<Variant>,
    pub(crate) to: Option<Variant>,
}

impl Change {
    pub(crate) fn at(self, edge: Edge) -> HookTrigger {
        let (from, to) = (self.from.map_or(0, |from| from.0), self.to.map_or(0, |to| to.0));
        let (inside, outside) = match edge {
            Edge::Exit => (from, to),
            Edge::Enter => (to, from),
        };
        HookTrigger { state: self.state, edge, inside, outside: outside & !inside }
    }

    /// Whether an `enter` hook with this mask would run.
    pub(crate) fn enters(self, mask: Mask) -> bool {
        self.at(Edge::Enter).triggers(Hook { edge: Edge::Enter, mask })
    }

    /// Whether a hook of either kind with this mask would run.
    pub(crate) fn crosses(self, mask: Mask) -> bool {
        self.enters(mask) || self.at(Edge::Exit).triggers(Hook { edge: Edge::Exit, mask })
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
