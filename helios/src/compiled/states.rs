//! Ties the user's enums to a loop's states.

use super::{Context, Loop};
use crate::blueprint::{Kind, Mask, Slot, StateSpec};
use crate::param::{StateFacts, TrackedState};
use crate::state::{State, StateCell, StateMask};

pub const fn state_facts<S: State>() -> StateFacts<S> {
    StateFacts::NEW
}

pub fn new_state<L, S: TrackedState<L>>(initial: S) -> StateCell {
    (S::FACTS.cell)(initial)
}

pub const fn mask<L, S: TrackedState<L>>(mask: StateMask<S>) -> Mask {
    Mask { state: S::ID, bits: mask.bits() }
}

/// Stands in for what the derive adds, so that without it the compiler reports the derive and not
/// these. The real ones are inherent, and come first.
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

pub const fn mask_of_a_state<S: State>(mask: StateMask<S>) -> StateMask<S> {
    mask
}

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
    // SAFETY: The engine has a cell for each of its states. Only the loop writes `current`, and
    // never while a system runs.
    let current = unsafe { (*Context::<L>::cell(root.cast(), S::ID)).current };
    core::ptr::from_ref(&S::FACTS.variants[current.index()]).cast_mut()
}
