//! Boxes a function together with the types of its parameters.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, TypeId, type_name};
use core::cell::RefCell;
use core::marker::PhantomData;

use super::Arguments;
use super::erased::Boxed;
use super::path::{CLOSURE, short_name};
use crate::plan::Access;
use crate::system::{Answer, Returns, Signature, for_each_arity};
use crate::{CommandWriter, EventReader, EventWriter, NextState, ShouldRun, State};

/// Calls the function at the pointer. Only a condition's result means anything.
pub(crate) type Shim = unsafe fn(*mut (), &mut Arguments) -> ShouldRun;

#[derive(Clone, Copy)]
pub struct TypeKey {
    pub(super) id: TypeId,
    pub(super) name: &'static str,
}

impl TypeKey {
    pub(super) fn of<T: ?Sized + 'static>() -> Self {
        Self { id: TypeId::of::<T>(), name: short_name(type_name::<T>()) }
    }
}

pub(super) struct Function {
    pub(super) name: &'static str,
    /// With all its modules. A closure has none, and nor has an entry of a `gameloop!`.
    pub(super) path: Option<&'static str>,
    pub(super) needs: Vec<(TypeKey, Access)>,
    pub(super) shim: Shim,
    pub(super) value: Boxed<dyn Any>,
    /// Whether its types allow it into a parallel pass.
    pub(super) crosses_threads: bool,
}

impl Function {
    fn new<F: 'static, P: Param>(function: F, shim: Shim) -> Self {
        let mut needs = Vec::new();
        P::needs(&mut needs);
        let (name, value) =
            (short_name(type_name::<F>()), Boxed::new(Box::new(function) as Box<dyn Any>));
        let path = (name != CLOSURE).then(type_name::<F>);
        Self { name, path, needs, shim, value, crosses_threads: false }
    }

    pub(super) fn system<O, F: Callable<P, Output: Returns<O>>, P: Param>(function: F) -> Self {
        Self::new::<F, P>(function, |function, arguments| {
            // SAFETY: The runner calls a shim with its own function, as `Arguments` requires.
            unsafe {
                let result = (*function.cast::<F>()).call_with(arguments);
                arguments.finish(result);
            }
            ShouldRun::Yes
        })
    }

    /// The caller checks that the parameters may cross threads.
    pub(super) fn job<O, F, P: Param>(function: F) -> Self
    where
        F: Send + Callable<P, Output: Returns<O> + Send + 'static>,
    {
        let job = Self::new::<F, P>(function, |function, arguments| {
            // SAFETY: As in `system`.
            unsafe {
                let result = (*function.cast::<F>()).call_with(arguments);
                arguments.finish_job(result);
            }
            ShouldRun::Yes
        });
        Self { crosses_threads: true, ..job }
    }

    /// The clones of a condition share their function, even across loops, one of which it may run.
    pub(super) fn condition<F: Callable<P, Output: Answer>, P: Param>(function: F) -> Self {
        let condition =
            Self::new::<RefCell<F>, P>(RefCell::new(function), |function, arguments| {
                // SAFETY: The runner calls a shim with its own function.
                let cell = unsafe { &*function.cast::<RefCell<F>>() };
                let Ok(mut function) = cell.try_borrow_mut() else {
                    panic!(
                        "the condition `{}` runs a loop that evaluates it again; give that loop a \
                     condition of its own, not a clone",
                        short_name(type_name::<F>())
                    )
                };
                // SAFETY: The runner calls a shim as `Arguments` requires.
                unsafe { function.call_with(arguments) }.into()
            });
        Self { name: short_name(type_name::<F>()), ..condition }
    }
}

/// A function that takes the parameters `P` with any lifetime, and so can keep none of them.
pub trait Callable<P>: 'static {
    type Output;

    /// # Safety
    ///
    /// `arguments` has the bindings for `P`, of a system that the checker has passed.
    unsafe fn call_with(&mut self, arguments: &mut Arguments) -> Self::Output;
}

// With one impl for any `P`, the compiler would try the bound before it knew a closure's
// parameters, and not try again.
macro_rules! callable {
    ($($types:ident $names:ident)*) => {
        impl<F: 'static, R, $($types: Param),*> Callable<($($types,)*)> for F
        where
            for<'a> &'a mut F: Signature<($($types::Borrowed<'a>,)*), Output = R>,
        {
            type Output = R;

            #[inline]
            unsafe fn call_with(&mut self, arguments: &mut Arguments) -> R {
                // SAFETY: By the contract, and the borrows end with this call.
                self.call(unsafe { <($($types,)*)>::bind(arguments) })
            }
        }
    };
}

for_each_arity!(callable);

/// # Safety
///
/// `bind` takes exactly the bindings that `needs` asks for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter of a system",
    note = "a system takes `&T`, `&mut T`, `EventReader<E>`, `EventWriter<E>`, `CommandWriter<C>`, `NextState<S>`, or tuples of these"
)]
pub unsafe trait Param {
    type Borrowed<'a>;

    fn needs(needs: &mut Vec<(TypeKey, Access)>);

    /// # Safety
    ///
    /// As [`Arguments`] says.
    unsafe fn bind<'a>(arguments: &mut Arguments) -> Self::Borrowed<'a>;
}

macro_rules! params {
    ($([$($bounds:tt)*] $written:ty => $borrowed:ty, $access:ident, $method:ident;)*) => {$(
        // SAFETY: It needs one binding, and the method takes one.
        unsafe impl<T: $($bounds)*> Param for $written {
            type Borrowed<'a> = $borrowed;

            fn needs(needs: &mut Vec<(TypeKey, Access)>) {
                needs.push((TypeKey::of::<T>(), Access::$access));
            }

            #[inline]
            unsafe fn bind<'a>(arguments: &mut Arguments) -> $borrowed {
                // SAFETY: By the contract.
                unsafe { arguments.$method() }
            }
        }
    )*};
}

params! {
    [?Sized + 'static] &T => &'a T, Borrow, borrow;
    [?Sized + 'static] &mut T => &'a mut T, BorrowMut, borrow_mut;
    ['static] EventReader<'_, T> => EventReader<'a, T>, Read, reader;
    ['static] EventWriter<'_, T> => EventWriter<'a, T>, Write, event_writer;
    ['static] CommandWriter<'_, T> => CommandWriter<'a, T>, Command, command_writer;
    [State] NextState<'_, T> => NextState<'a, T>, Request, next_state;
}

/// Stands for a handler's command among its parameters.
pub struct Handled<C>(PhantomData<C>);

// SAFETY: It takes no binding.
unsafe impl<C> Param for Handled<C> {
    type Borrowed<'a> = C;

    fn needs(_: &mut Vec<(TypeKey, Access)>) {}

    #[inline]
    unsafe fn bind<'a>(arguments: &mut Arguments) -> Self::Borrowed<'a> {
        // SAFETY: Only a handler has this parameter, and before any writer.
        unsafe { arguments.command() }
    }
}

/// Stands for a listener's event among its parameters.
pub struct Heard<E>(PhantomData<E>);

// SAFETY: It takes no binding.
unsafe impl<E: 'static> Param for Heard<E> {
    type Borrowed<'a> = &'a E;

    fn needs(_: &mut Vec<(TypeKey, Access)>) {}

    #[inline]
    unsafe fn bind<'a>(arguments: &mut Arguments) -> &'a E {
        // SAFETY: Only a listener has this parameter.
        unsafe { arguments.event() }
    }
}

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        // SAFETY: It takes its parts' bindings, in their order.
        #[allow(unused_variables, unused_unsafe, clippy::unused_unit, reason = "the empty tuple")]
        unsafe impl<$($types: Param),*> Param for ($($types,)*) {
            type Borrowed<'a> = ($($types::Borrowed<'a>,)*);

            fn needs(needs: &mut Vec<(TypeKey, Access)>) {
                $($types::needs(needs);)*
            }

            #[inline]
            unsafe fn bind<'a>(arguments: &mut Arguments) -> Self::Borrowed<'a> {
                // SAFETY: By the contract.
                unsafe { ($($types::bind(arguments),)*) }
            }
        }
    };
}

for_each_arity!(tuple);
