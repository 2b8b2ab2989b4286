//! Boxes a function together with the types of its parameters.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, TypeId, type_name};
use core::cell::RefCell;

use super::argument::{Argument, Parameters};
use super::erased::Boxed;
use super::path::{CLOSURE, short_name};
use crate::binding::{Arguments, Shim};
use crate::blueprint::{Access, SystemId};
use crate::param::{Key, LocalKind, Needs, TypeKey};
use crate::system::{Answer, Returns, ShouldRun, Signature};
use crate::util::for_each_arity;

impl TypeKey {
    pub(crate) fn of<T: ?Sized + 'static>() -> Self {
        Self { id: TypeId::of::<T>(), name: short_name(type_name::<T>()) }
    }
}

pub(crate) struct Function {
    pub(crate) name: &'static str,
    /// With all its modules. A closure has none, and nor has an entry of a `gameloop!`.
    pub(crate) path: Option<&'static str>,
    pub(crate) needs: Vec<Need>,
    /// What its other listings share, unless it has captures.
    pub(crate) identity: Option<Identity>,
    pub(crate) shim: Shim,
    pub(crate) value: Boxed<dyn Any>,
    /// Whether its types allow it into a parallel pass.
    pub(crate) crosses_threads: bool,
    /// Whether it is a condition that can ask to be checked again.
    pub(crate) can_repeat: bool,
}

/// One parameter.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    Declared(TypeKey, Access),
    Local(&'static LocalKind),
}

impl Need {
    /// `keys` has the type in each slot, for the needs of a `gameloop!`.
    pub(crate) fn list(needs: &Needs, keys: &[TypeKey]) -> Vec<Self> {
        let mut list = Vec::new();
        needs.each(&mut |need| match *need {
            Needs::One(Key::Type(key), access) => list.push(Self::Declared(key(), access)),
            Needs::One(Key::Slot(slot), access) => list.push(Self::Declared(keys[slot.0], access)),
            Needs::Local(kind) => list.push(Self::Local(kind)),
            Needs::All(_) | Needs::Edits(_) => {}
        });
        list
    }
}

impl Function {
    fn new<F: 'static, P: Parameters>(function: F, shim: Shim) -> Self {
        let needs = Need::list(P::NEEDS, &[]);
        let (name, value) =
            (short_name(type_name::<F>()), Boxed::new(Box::new(function) as Box<dyn Any>));
        let path = (name != CLOSURE).then(type_name::<F>);
        let identity = (size_of::<F>() == 0).then(|| Identity::Type(TypeId::of::<F>()));
        Self { name, path, needs, identity, shim, value, crosses_threads: false, can_repeat: false }
    }

    pub(crate) fn system<O, F: Callable<P, Output: Returns<O>>, P: Parameters>(
        function: F,
    ) -> Self {
        Self::new::<F, P>(function, |function, arguments| {
            // SAFETY: The runner calls a shim with its own function, and with bindings for its needs.
            unsafe {
                let result = (*function.cast::<F>()).call_with(arguments);
                arguments.finish(result);
            }
            ShouldRun::Yes
        })
    }

    /// The caller checks that the parameters may cross threads.
    pub(crate) fn job<O, F, P: Parameters>(function: F) -> Self
    where
        F: Send + Callable<P, Output: Returns<O> + Send + 'static>,
    {
        let job = Self::new::<F, P>(function, |function, arguments| {
            // SAFETY: The runner calls a shim with its own function, and with bindings for its needs.
            unsafe {
                let result = (*function.cast::<F>()).call_with(arguments);
                arguments.finish_job(result);
            }
            ShouldRun::Yes
        });
        Self { crosses_threads: true, ..job }
    }

    /// The clones of a condition share their function, even across loops, one of which it may run.
    pub(crate) fn condition<F: Callable<P, Output: Answer>, P: Parameters>(function: F) -> Self {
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
                // SAFETY: The runner calls a shim with bindings for its needs.
                unsafe { function.call_with(arguments) }.into()
            });
        Self { name: short_name(type_name::<F>()), can_repeat: !F::Output::IS_BOOL, ..condition }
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
        impl<F: 'static, R, $($types: Argument),*> Callable<($($types,)*)> for F
        where
            for<'a> &'a mut F: Signature<($($types::Borrowed<'a>,)*), Output = R>,
        {
            type Output = R;

            #[allow(unused_variables, unused_unsafe, clippy::unused_unit, reason = "no parameters")]
            #[inline]
            unsafe fn call_with(&mut self, arguments: &mut Arguments) -> R {
                // SAFETY: `arguments` is bound for these parameters, whose borrows end with this call.
                self.call(unsafe { ($($types::bind(arguments),)*) })
            }
        }
    };
}

for_each_arity!(callable);

/// What the listings of one function have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    /// A function with no captures.
    Type(TypeId),
    Allocation(*const Function),
    /// An entry of a `gameloop!`.
    Listed(SystemId),
}

/// The marker of a system or a condition that needs no box of its own.
pub struct AlreadyBoxed;
