//! Explains a type that is declared under one path, and implied again under another.
//!
//! Only the compiler knows whether `Screen` and `ui::Screen` are one type. If they are, the second slot gets a
//! stand-in, so that one error with the fix takes the place of several conflicting impls.

use crate::state::State;

/// The type that the slot numbered `SLOT` holds: `Self`, or a stand-in if `Self` `IS_DECLARED` already.
pub trait Implied<const SLOT: usize, const IS_DECLARED: bool> {
    type Slot;
}

impl<T, const SLOT: usize> Implied<SLOT, false> for T {
    type Slot = T;
}

impl<T, const SLOT: usize> Implied<SLOT, true> for T {
    type Slot = Respelled<SLOT>;
}

/// The stand-in. It is a state and has a default, so that it causes no error in any kind of slot.
#[derive(Clone, Copy, Default)]
pub struct Respelled<const SLOT: usize>;

#[diagnostic::do_not_recommend]
impl<const SLOT: usize> State for Respelled<SLOT> {
    const VARIANTS: &'static [Self] = &[Self];
    const VARIANT_NAMES: &'static [&'static str] = &["Respelled"];

    fn variant_index(self) -> u8 {
        0
    }
}
