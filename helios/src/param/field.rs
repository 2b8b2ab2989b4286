//! Lets `derive(Param)` refuse a field that is no parameter at the field itself, and only there.
//!
//! A type without a lifetime is a parameter only if it is a `Transition`, or is made of those. No
//! loop is needed to tell that, but the compiler is: the derive sees only a name.

use crate::state::Transition;
use crate::util::for_each_arity;

/// A type that can be a parameter without borrowing. Only the wording of errors rests on it.
pub trait MayBeParam {}

impl<S> MayBeParam for Transition<S> {}

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        impl<$($types: MayBeParam),*> MayBeParam for ($($types,)*) {}
    };
}

for_each_arity!(tuple);

/// Puts `()` in place of a refused field, or each use of its struct would be an error too.
pub trait Checked<const IS_PARAM: bool> {
    /// The parameter that is fetched for this field.
    type Param;

    /// Makes the field from that parameter.
    fn from_param(param: Self::Param) -> Self;
}

impl<T> Checked<true> for T {
    type Param = T;

    #[inline(always)]
    fn from_param(param: T) -> T {
        param
    }
}

impl<T> Checked<false> for T {
    type Param = ();

    fn from_param((): ()) -> T {
        unreachable!("the derive has refused this field")
    }
}
