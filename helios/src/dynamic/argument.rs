//! What a boxed function takes: any parameter, and the command or event that it is called for.
#![allow(unsafe_code)]

use core::marker::PhantomData;

use super::lookup::Dynamic;
use crate::binding::Arguments;

use crate::param::{Needs, Param};
use crate::util::for_each_arity;

/// A [`Param`] for every lifetime, so that a function can be asked to accept them all.
///
/// # Safety
///
/// `bind` takes exactly the bindings that `NEEDS` asks for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter of a system",
    note = "a system takes `&T`, `&mut T`, `EventReader<E>`, `EventWriter<E>`, `CommandWriter<C>`, `NextState<S>`, `Local<T>`, `Transition<S>`, `Parts<W, C>`, tuples of these, or a struct of them with `#[derive(Param)]`",
    note = "to use a resource, borrow it: `&{Self}` or `&mut {Self}`"
)]
pub unsafe trait Argument {
    type Borrowed<'a>;

    const NEEDS: &'static Needs;

    /// # Safety
    ///
    /// The next bindings are for `NEEDS`, in a system that the checker has passed, and `'a` ends
    /// with the call.
    unsafe fn bind<'a>(arguments: &mut Arguments) -> Self::Borrowed<'a>;
}

// SAFETY: A parameter fetches exactly what it lists.
unsafe impl<P: for<'a> Param<'a, Dynamic, ()>> Argument for P {
    type Borrowed<'a> = <P as Param<'a, Dynamic, ()>>::Item;

    const NEEDS: &'static Needs = <P as Param<'static, Dynamic, ()>>::NEEDS;

    #[inline]
    unsafe fn bind<'a>(arguments: &mut Arguments) -> Self::Borrowed<'a> {
        // SAFETY: `fetch` asks the same of its source as `bind` does.
        unsafe { <P as Param<'a, Dynamic, ()>>::fetch(arguments) }
    }
}

/// Stands for a handler's command among its parameters.
pub struct Handled<C>(PhantomData<C>);

// SAFETY: It takes no binding.
unsafe impl<C> Argument for Handled<C> {
    type Borrowed<'a> = C;

    const NEEDS: &'static Needs = &Needs::All(&[]);

    #[inline]
    unsafe fn bind<'a>(arguments: &mut Arguments) -> Self::Borrowed<'a> {
        // SAFETY: Only a handler has this parameter, and before any writer.
        unsafe { arguments.command() }
    }
}

/// Stands for a listener's event among its parameters.
pub struct Heard<E>(PhantomData<E>);

// SAFETY: It takes no binding.
unsafe impl<E: 'static> Argument for Heard<E> {
    type Borrowed<'a> = &'a E;

    const NEEDS: &'static Needs = &Needs::All(&[]);

    #[inline]
    unsafe fn bind<'a>(arguments: &mut Arguments) -> &'a E {
        // SAFETY: Only a listener has this parameter.
        unsafe { arguments.event() }
    }
}

/// All the arguments of a function.
pub trait Parameters {
    const NEEDS: &'static Needs;
}

macro_rules! parameters {
    ($($types:ident $names:ident)*) => {
        impl<$($types: Argument),*> Parameters for ($($types,)*) {
            const NEEDS: &'static Needs = &Needs::All(&[$($types::NEEDS),*]);
        }
    };
}

for_each_arity!(parameters);
