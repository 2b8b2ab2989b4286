//! Calls a function with a tuple of its parameters.
#![allow(unsafe_code)]

use crate::util::for_each_arity;

/// A function with the tuple of parameters `P`.
///
/// It asks nothing of the parameters. They are checked by a second bound, so that an error can
/// name the one that is wrong.
///
/// # Safety
///
/// A type has this trait for one `P` only, lifetimes aside, and so does `&mut` of it. An edit of a
/// dynamic loop finds a condition by its type, and hands it the `Local`s that this type had before.
#[diagnostic::on_unimplemented(
    message = "this is not a system: `{Self}`",
    label = "expected a function with at most 16 parameters",
    note = "a system is a function, a method or a closure; to take more than 16 parameters, group some in a tuple",
    note = "a call must be of a `const fn` that returns `impl Fn(..) + Copy`; to run a function itself, leave out the parentheses"
)]
pub unsafe trait Signature<P> {
    /// What the function returns.
    type Output;

    /// Calls the function with the elements of the tuple.
    fn call(self, parameters: P) -> Self::Output;
}

macro_rules! signature {
    ($($types:ident $names:ident)*) => {
        // SAFETY: A type is `FnOnce` for one list of parameters.
        #[diagnostic::do_not_recommend]
        unsafe impl<F: FnOnce($($types),*) -> R, R, $($types),*> Signature<($($types,)*)> for F {
            type Output = R;

            #[inline(always)]
            fn call(self, ($($names,)*): ($($types,)*)) -> R {
                self($($names),*)
            }
        }
    };
}

for_each_arity!(signature);

/// A system that is written as a call, such as `every(SECOND)`.
///
/// The function that the call returns has captures, but a listed system must have no size. So this
/// holds a closure without captures, which evaluates the call as a constant each time.
#[derive(Clone, Copy)]
pub struct Made<M>(pub M);

macro_rules! made {
    ($($types:ident $names:ident)*) => {
        // SAFETY: `Maker` returns one type, which is `Fn` for one list of parameters.
        #[diagnostic::do_not_recommend]
        unsafe impl<Maker, F, R, $($types),*> Signature<($($types,)*)> for Made<Maker>
        where
            Maker: FnOnce() -> F,
            F: Fn($($types),*) -> R + Copy,
        {
            type Output = R;

            #[inline(always)]
            fn call(self, ($($names,)*): ($($types,)*)) -> R {
                self.0()($($names),*)
            }
        }
    };
}

for_each_arity!(made);
