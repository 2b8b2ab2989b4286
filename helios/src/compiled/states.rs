//! Ties the user's enums to a loop's states.

use super::{Context, Loop};
use crate::blueprint::{Kind, Mask, Slot, StateId, StateSpec};
use crate::param::{StateFacts, TrackedState};
use crate::state::{State, StateCell, StateMask};
use crate::util::each;

/// The one place where a state's type must have `State`, so that a missing derive gives one error.
pub const fn state_facts<S: State>() -> StateFacts<S> {
    StateFacts::NEW
}

/// The cell that holds a state, from the start.
pub fn new_state<L, S: TrackedState<L>>(initial: S) -> StateCell {
    (S::FACTS.cell)(initial)
}

/// A typed mask as the blueprint has it.
pub const fn mask<L, S: TrackedState<L>>(mask: StateMask<S>) -> Mask {
    Mask { state: S::ID, bits: mask.bits() }
}

/// Stands in for the items that `derive(State)` adds to an enum. If the derive is missing, the compiler
/// then reports that, and not each of these names. The real items are inherent, and so are found first.
pub trait ImpliedMask: Sized {
    #[expect(non_upper_case_globals)]
    const Any: StateMask<Self> = StateMask::NONE;

    fn __state_mask(self) -> StateMask<Self> {
        StateMask::NONE
    }

    #[must_use]
    fn __not(self) -> Self {
        self
    }
}

impl<T> ImpliedMask for T {}

/// Makes `mask!` refuse a type without `State`, which [`ImpliedMask`] would let through.
pub const fn mask_of_a_state<S: State>(mask: StateMask<S>) -> StateMask<S> {
    mask
}

/// Whether `state` is its own ancestor, and was declared before the other states of that cycle.
pub const fn begins_a_cycle(parents: &[Option<Mask>], state: StateId) -> bool {
    let mut ancestor = state;
    each!(_step in 0, parents.len() => {
        match parents[ancestor.0] {
            Some(mask) if mask.state.0 == state.0 => return true,
            Some(mask) if mask.state.0 > state.0 => ancestor = mask.state,
            _ => return false,
        }
    });
    false
}

/// The blueprint's table of parents. The checker would never end on a cycle, which has an error of its own.
pub const fn unless_cyclic(parents: &[Option<Mask>]) -> &[Option<Mask>] {
    each!(state in 0, parents.len() => {
        if begins_a_cycle(parents, StateId(state)) {
            return &[];
        }
    });
    parents
}

/// A state's line of the blueprint.
pub const fn state_slot<L, S: TrackedState<L>>(name: &'static str) -> Slot {
    Slot { name, kind: Kind::State(StateSpec { id: S::ID, variants: S::FACTS.names }) }
}

/// The current value of a state. The checker allows it to be borrowed only with `&`.
///
/// # Safety
///
/// `root` points to a live [`Engine`](super::Engine).
#[inline(always)]
pub unsafe fn state_value<L: Loop, S: TrackedState<L>>(root: *mut ()) -> *mut S {
    // SAFETY: The engine has a cell for each of its states. Only the loop writes `shown`, and
    // never while a system runs.
    let shown = unsafe { (*Context::<L>::cell(root.cast(), S::ID)).shown };
    core::ptr::from_ref(&S::FACTS.variants[shown.index()]).cast_mut()
}
