//! Explains a type that is declared under one path, and implied again under another.
//!
//! Only the compiler knows whether `Screen` and `ui::Screen` are one type. If they are, the second slot gets a
//! stand-in, so that one error with the fix takes the place of several conflicting impls.

use core::marker::PhantomData;

use crate::state::State;

/// Its own `ARE_ONE` hides that of [`Distinct`] wherever it exists.
pub struct Spellings<A: ?Sized, B: ?Sized>(PhantomData<A>, PhantomData<B>);

impl<T: ?Sized> Spellings<T, T> {
    pub const ARE_ONE: bool = true;
}

pub trait Distinct {
    const ARE_ONE: bool = false;
}

impl<A: ?Sized, B: ?Sized> Distinct for Spellings<A, B> {}

/// The type that the slot numbered `SLOT` holds.
pub trait Implied<const SLOT: usize, const IS_DECLARED: bool> {
    type Slot;
}

impl<T, const SLOT: usize> Implied<SLOT, false> for T {
    type Slot = T;
}

impl<T, const SLOT: usize> Implied<SLOT, true> for T {
    type Slot = Respelled<SLOT>;
}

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
