use core::fmt;
use core::marker::PhantomData;
use core::ops::{BitOr, Not};

use super::State;

/// A set of the variants of the state `S`.
///
/// Make one with `|`, `!` or `S::Any`, or with [`mask!`](crate::mask) in a constant.
pub struct StateMask<S> {
    bits: u64,
    state: PhantomData<fn() -> S>,
}

impl<S: State> StateMask<S> {
    /// Whether `state` is in the set.
    pub fn contains(self, state: S) -> bool {
        self.bits & Self::from(state).bits != 0
    }

    const fn from_bits(bits: u64) -> Self {
        let all = match u64::MAX.checked_shl(variant_count::<S>()) {
            Some(beyond) => !beyond,
            None => u64::MAX,
        };
        Self { bits: bits & all, state: PhantomData }
    }

    #[doc(hidden)]
    pub const __ANY: Self = Self::from_bits(u64::MAX);

    #[doc(hidden)]
    #[must_use]
    pub const fn __only(index: u8) -> Self {
        Self::from_bits(1 << index)
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn __not(self) -> Self {
        Self::from_bits(!self.bits)
    }
}

impl<S> StateMask<S> {
    pub(crate) const NONE: Self = Self { bits: 0, state: PhantomData };

    #[doc(hidden)]
    #[must_use]
    pub const fn __state_mask(self) -> Self {
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn __or<Other: SameState<S>>(self, other: StateMask<Other>) -> Self {
        Self { bits: self.bits | other.bits, ..self }
    }

    pub(crate) const fn bits(self) -> u64 {
        self.bits
    }
}

#[diagnostic::on_unimplemented(
    message = "`|` cannot join `{S}` and `{Self}`, which are different states",
    label = "expected a variant of `{S}`",
    note = "to run a pass when both hold, separate them with `,`; when either does, guard it with a condition that takes `&{S}` and `&{Self}`"
)]
pub trait SameState<S> {}

#[diagnostic::do_not_recommend]
impl<S> SameState<S> for S {}

#[expect(clippy::cast_possible_truncation, reason = "a state has at most 64 variants")]
const fn variant_count<S: State>() -> u32 {
    S::VARIANTS.len() as u32
}

impl<S: State> From<S> for StateMask<S> {
    fn from(state: S) -> Self {
        Self::__only(state.variant_index())
    }
}

impl<S: State, Other: Into<Self>> BitOr<Other> for StateMask<S> {
    type Output = Self;

    fn bitor(self, other: Other) -> Self {
        self.__or::<S>(other.into())
    }
}

impl<S: State> Not for StateMask<S> {
    type Output = Self;

    fn not(self) -> Self {
        self.__not()
    }
}

impl<S> Clone for StateMask<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for StateMask<S> {}

impl<S> PartialEq for StateMask<S> {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits
    }
}

impl<S> Eq for StateMask<S> {}

impl<S: State> fmt::Debug for StateMask<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut set = f.debug_set();
        for (&variant, name) in S::VARIANTS.iter().zip(S::VARIANT_NAMES) {
            if self.contains(variant) {
                set.entry(&format_args!("{name}"));
            }
        }
        set.finish()
    }
}
