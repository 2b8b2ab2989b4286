//! A state's current value, the request to change it, and the change itself.

use core::fmt;
use core::marker::PhantomData;

use crate::State;
use crate::plan::{Edge, Hook, StateId};

/// A system's handle for requesting a change of the state `S`.
///
/// The state changes only where states are applied: at the start of a frame, at the end of a fixed
/// step, and at `commit(ApplyStates)`. The last request before that point wins.
pub struct NextState<'a, S> {
    request: &'a mut Request,
    state: PhantomData<fn() -> S>,
}

impl<'a, S: State> NextState<'a, S> {
    #[inline]
    pub(crate) fn new(request: &'a mut Request) -> Self {
        Self { request, state: PhantomData }
    }

    /// Requests `state`. If that is the current state when it is applied, no hook runs.
    #[inline]
    pub fn set(&mut self, state: S) {
        *self.request = Request::Set(state.variant_index());
    }

    /// Requests that the current state be left and entered again, which runs every `exit` and
    /// `enter` hook whose mask has it.
    #[inline]
    pub fn reenter(&mut self) {
        *self.request = Request::Reenter;
    }

    /// The state last [`set`](Self::set), if that request is still the one waiting.
    #[inline]
    pub fn pending(&self) -> Option<S> {
        self.request.target()
    }
}

impl<S> fmt::Debug for NextState<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NextState").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Request {
    #[default]
    None,
    Set(u8),
    Reenter,
}

impl Request {
    pub(crate) fn target<S: State>(self) -> Option<S> {
        match self {
            Self::Set(variant) => Some(S::VARIANTS[usize::from(variant)]),
            Self::None | Self::Reenter => None,
        }
    }
}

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
    pub(crate) fn transition(&self, state: StateId) -> Option<Transition> {
        let to = match self.taken {
            Request::None => return None,
            Request::Set(variant) if Variant(1 << variant) == self.current => return None,
            Request::Set(variant) => Variant(1 << variant),
            Request::Reenter => self.current,
        };
        Some(Transition { state, from: self.current, to })
    }

    /// Start-up enters the initial state as a re-entry would.
    pub(crate) fn first_entry(&self, state: StateId) -> Crossing {
        Transition { state, from: self.current, to: self.current }.at(Edge::Enter)
    }
}

/// A change of one state. It is a re-entry if both ends are the same.
#[derive(Clone, Copy)]
pub(crate) struct Transition {
    state: StateId,
    from: Variant,
    pub(crate) to: Variant,
}

impl Transition {
    pub(crate) fn at(self, edge: Edge) -> Crossing {
        let (inside, outside) = match edge {
            Edge::Exit => (self.from, self.to),
            Edge::Enter => (self.to, self.from),
        };
        Crossing { state: self.state, edge, inside: inside.0, outside: outside.0 & !inside.0 }
    }
}

/// One half of a transition, which decides the hooks that run.
#[derive(Clone, Copy)]
pub struct Crossing {
    state: StateId,
    edge: Edge,
    inside: u64,
    outside: u64,
}

impl Crossing {
    #[inline]
    pub(crate) fn triggers(self, hook: Hook) -> bool {
        hook.mask.state == self.state
            && hook.edge == self.edge
            && hook.mask.bits & self.inside != 0
            && hook.mask.bits & self.outside == 0
    }
}
