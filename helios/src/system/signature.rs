use crate::util::for_each_arity;

/// A function with the tuple of parameters `P`.
///
/// It asks nothing of the parameters. They are checked by a second bound, so that an error can
/// name the one that is wrong.
#[diagnostic::on_unimplemented(
    message = "this is not a system: `{Self}`",
    label = "expected a function with at most 16 parameters",
    note = "a system is a function, a method or a closure; to take more than 16 parameters, group some in a tuple",
    note = "a call must be of a `const fn` that returns `impl Fn(..) + Copy`; to run a function itself, leave out the parentheses"
)]
pub trait Signature<P> {
    type Output;

    fn call(self, parameters: P) -> Self::Output;
}

macro_rules! signature {
    ($($types:ident $names:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<F: FnOnce($($types),*) -> R, R, $($types),*> Signature<($($types,)*)> for F {
            type Output = R;

            #[inline(always)]
            fn call(self, ($($names,)*): ($($types,)*)) -> R {
                self($($names),*)
            }
        }
    };
}

for_each_arity!(signature);

/// The function that a `const fn` returns, as a closure without captures that makes it again.
#[derive(Clone, Copy)]
pub struct Made<M>(pub M);

macro_rules! made {
    ($($types:ident $names:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<Maker, F, R, $($types),*> Signature<($($types,)*)> for Made<Maker>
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
