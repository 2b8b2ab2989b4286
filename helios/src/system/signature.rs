/// Invokes a macro for each number of parameters that a system may have, with a type and a
/// variable for each parameter.
macro_rules! for_each_arity {
    ($callback:ident) => {
        for_each_arity!($callback: A a B b C c D d E e G g H h I i J j K k M m N n Q q S s T t U u);
    };
    ($callback:ident:) => { $callback!(); };
    ($callback:ident: $first_type:ident $first:ident $($types:ident $names:ident)*) => {
        $callback!($first_type $first $($types $names)*);
        for_each_arity!($callback: $($types $names)*);
    };
}

pub(crate) use for_each_arity;

/// A function with the tuple of parameters `P`.
///
/// It asks nothing of the parameters. They are checked by a second bound, so that an error can
/// name the one that is wrong.
#[diagnostic::on_unimplemented(
    message = "this is not a system: `{Self}`",
    label = "expected a function with at most 16 parameters",
    note = "a system is a function, a method or a closure; to take more than 16 parameters, group some in a tuple"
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
