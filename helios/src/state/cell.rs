//! A state's current value, and its changes.

use core::num::NonZeroU8;

use super::{Request, State};
use crate::blueprint::{Edge, Hook, Mask, StateId};

/// One variant of some state. It holds its position plus one, so that an `Option` of it is one byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Variant(NonZeroU8);

impl Variant {
    #[inline]
    pub(crate) fn at(position: u8) -> Self {
        Self(NonZeroU8::MIN.saturating_add(position))
    }

    #[inline]
    pub(crate) fn value<S: State>(self) -> &'static S {
        &S::VARIANTS[self.index()]
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

/// The bit that masks have for a variant. A sub-state that does not exist has none.
#[inline]
fn bit(variant: Option<Variant>) -> u64 {
    variant.map_or(0, |variant| 1 << variant.index())
}

/// The storage of one state, with its type erased.
#[derive(Clone, Copy)]
pub struct StateCell {
    /// The bit of `shown`, for filters to test, or 0 in a sub-state that does not exist.
    pub(crate) bit: u64,
    /// The value that `&S` gives. It is the initial one in a sub-state that does not exist.
    pub(crate) shown: Variant,
    pub(crate) initial: Variant,
    pub(crate) request: Request,
    /// The two sides of the change whose hooks are running.
    pub(crate) ends: (Option<Variant>, Option<Variant>),
    /// What the application that is under way does to the state.
    motion: Motion,
    /// The value that the state has after that application.
    next: Option<Variant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Stays,
    /// It gets another value, is re-entered, comes or goes.
    Changes,
    /// A sub-state goes and comes again, because its parent does so or is re-entered.
    Restarts,
}

impl StateCell {
    /// Starts in `initial`, with no request. A sub-state must then be settled.
    pub fn new<S: State>(initial: S) -> Self {
        let initial = Variant::at(initial.variant_index());
        Self {
            bit: bit(Some(initial)),
            shown: initial,
            initial,
            request: Request::None,
            ends: (None, None),
            motion: Motion::Stays,
            next: None,
        }
    }

    /// The value, unless this is a sub-state that does not exist.
    #[inline]
    pub(crate) fn current(&self) -> Option<Variant> {
        (self.bit != 0).then_some(self.shown)
    }

    #[inline]
    pub(crate) fn is_requested(&self) -> bool {
        !matches!(self.request, Request::None)
    }

    /// Takes the request, decides what this application does to the state, and tells whether that is
    /// anything. A sub-state gets its mask, and the cell of its parent, which has been decided already.
    pub(crate) fn decide(&mut self, parent: Option<(Mask, Self)>) -> bool {
        let (request, current) = (core::mem::take(&mut self.request), self.current());
        let exists = parent.is_none_or(|(mask, parent)| bit(parent.next) & mask.bits != 0);
        let restarts = parent.is_some_and(|(_, parent)| parent.begins_again());
        self.next = exists.then(|| match request {
            Request::Set(position) => Variant::at(position),
            Request::None | Request::Reenter if restarts => self.initial,
            Request::None | Request::Reenter => self.shown,
        });
        self.motion = match (current, self.next) {
            (None, None) => Motion::Stays,
            (Some(_), Some(_)) if restarts => Motion::Restarts,
            (from, to) if from == to && request != Request::Reenter => Motion::Stays,
            _ => Motion::Changes,
        };
        self.ends = (current, self.next);
        self.motion != Motion::Stays
    }

    fn begins_again(&self) -> bool {
        match self.motion {
            Motion::Stays => false,
            Motion::Changes => self.current() == self.next,
            Motion::Restarts => true,
        }
    }

    /// The change that has been decided, as the exit hooks see it.
    pub(crate) fn leaving(&mut self, state: StateId) -> Option<Change> {
        if self.motion == Motion::Restarts {
            self.ends.1 = None;
        }
        self.change(state)
    }

    /// Gives the state its new value, and returns the change as the enter hooks see it.
    pub(crate) fn switch(&mut self, state: StateId) -> Option<Change> {
        if self.motion == Motion::Restarts {
            self.ends = (None, self.next);
        }
        self.set(self.next);
        self.change(state)
    }

    /// The change that is under way, if the state has one.
    pub(crate) fn change(&self, state: StateId) -> Option<Change> {
        let (from, to) = self.ends;
        (self.motion != Motion::Stays).then_some(Change { state, from, to })
    }

    /// Start-up, which comes from no state.
    pub(crate) fn first_entry(&mut self, state: StateId) -> Change {
        self.ends = (None, self.current());
        Change { state, from: None, to: self.current() }
    }

    /// Shutdown, which goes to no state.
    pub(crate) fn last_exit(&mut self, state: StateId) -> Change {
        self.ends = (self.current(), None);
        Change { state, from: self.current(), to: None }
    }

    pub(super) fn set(&mut self, value: Option<Variant>) {
        (self.bit, self.shown) = (bit(value), value.unwrap_or(self.initial));
    }
}

/// A change of one state. It is a re-entry if both ends are the same.
#[derive(Clone, Copy)]
pub struct Change {
    state: StateId,
    from: Option<Variant>,
    to: Option<Variant>,
}

impl Change {
    pub(crate) fn at(self, edge: Edge) -> HookTrigger {
        let (from, to) = (bit(self.from), bit(self.to));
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
