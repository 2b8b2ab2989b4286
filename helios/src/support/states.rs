//! Ties the user's enums to a loop's states.

use super::{Context, Loop};
use crate::plan::{Kind, Mask, Slot, SlotId, StateId, StateSpec};
use crate::transition::StateCell;
use crate::{State, StateMask};

/// # Safety
///
/// `SLOT` and `ID` are this state's.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state of `{L}`",
    label = "used as a state here",
    note = "add it to `states {{ .. }}`; without that, only a state named as `Type::Variant` in a filter or a hook is tracked"
)]
pub unsafe trait TrackedState<L>: Sized + 'static {
    const SLOT: SlotId;
    const ID: StateId;
    const FACTS: StateFacts<Self>;
}

/// A type's impl of [`State`] as a value, so that a missing derive is reported in one place.
pub struct StateFacts<S: 'static> {
    variants: &'static [S],
    names: &'static [&'static str],
    cell: fn(S) -> StateCell,
}

pub const fn state_facts<S: State>() -> StateFacts<S> {
    StateFacts { variants: S::VARIANTS, names: S::VARIANT_NAMES, cell: StateCell::new }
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
/// `storage` is that of a live [`Engine`](super::Engine).
#[inline(always)]
pub unsafe fn state_value<L: Loop, S: TrackedState<L>>(storage: *mut L::Storage) -> *mut S {
    // SAFETY: By the contract. Only the loop writes `current`, and never while a system runs.
    let current = unsafe { (*Context::<L>::cell(storage.cast(), S::ID)).current };
    core::ptr::from_ref(&S::FACTS.variants[current.index()]).cast_mut()
}
