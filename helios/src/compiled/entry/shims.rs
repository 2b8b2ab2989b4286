//! The functions that fetch a system's parameters and call it.
//!
//! # Safety
//!
//! Every shim asks these of its caller, which is a [`Context`]:
//!
//! - The checker has passed the entry, so its parameters do not alias each other.
//! - The arguments are for this entry, in a frame with the `X` and `O` that it was listed with.
//! - No system that it conflicts with is running.
//!
//! A system was type-checked for an unknown `'w`, so it cannot keep a parameter beyond its call.

use super::super::arguments::Arguments;
use super::{Context, Lister, Loop, Params};
use crate::channel::Tagged;
use crate::frame::{Failure, Frame};
use crate::param::{Command, Event, Param};
use crate::system::{Answer, Receives, Returns, ShouldRun, Signature};

impl<'w, L: Loop, X, O, K> Lister<'w, L, X, O, K> {
    #[inline(always)]
    pub(super) unsafe fn call_system<F, P>(arguments: &mut Arguments<L>)
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Params<'w, L, X, K>,
    {
        // Binding the result in both cases would cost a debug build a drop flag for each system.
        if F::Output::CAN_FAIL {
            // SAFETY: The caller meets the module's conditions.
            Self::record(arguments.cx, function::<F>().call(unsafe { P::fetch(arguments) }));
        } else {
            // SAFETY: The caller meets the module's conditions.
            function::<F>().call(unsafe { P::fetch(arguments) });
        }
    }

    #[inline(always)]
    pub(super) unsafe fn call_directly<F, P>(engine: *mut ())
    where
        F: Copy + Signature<P>,
        P: Params<'w, L, X, K>,
    {
        // SAFETY: The caller meets the module's conditions, and `system` sets this shim only if
        // `P::IS_BORROW`.
        function::<F>().call(unsafe { P::borrow(engine) });
    }

    #[inline(always)]
    pub(super) unsafe fn call_job<F, P>(arguments: &mut Arguments<L>) -> Option<Failure>
    where
        F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
        P: Params<'w, L, X, K>,
    {
        // SAFETY: The caller meets the module's conditions.
        let result = function::<F>().call(unsafe { P::fetch(arguments) });
        #[cfg(feature = "parallel")]
        return Failure::of::<X, O, _>(result);
        #[cfg(not(feature = "parallel"))]
        {
            Self::record(arguments.cx, result);
            None
        }
    }

    #[inline(always)]
    pub(super) unsafe fn call_condition<F, P>(arguments: &mut Arguments<L>) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Answer>,
        P: Params<'w, L, X, K>,
    {
        // SAFETY: The caller meets the module's conditions.
        function::<F>().call(unsafe { P::fetch(arguments) }).into()
    }

    #[inline(always)]
    #[expect(clippy::ptr_as_ptr, reason = "a debug build would copy the pointer for `cast`")]
    pub(super) unsafe fn call_handler<C, F, P, At>(arguments: &mut Arguments<L>, record: *const ())
    where
        C: Command<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Params<'w, L, X, K>>,
    {
        // SAFETY: The caller meets the module's conditions, and gives up a record that holds a `C`. The command
        // is moved out before any writer is made, which could move the log.
        let parameters = unsafe {
            P::assemble(
                (&raw const (*record.cast::<Tagged<C>>()).command).read(),
                if P::Rest::IS_BORROW {
                    P::Rest::borrow(arguments.cx.engine as _)
                } else {
                    P::Rest::fetch(arguments)
                },
            )
        };
        if F::Output::CAN_FAIL {
            Self::record(arguments.cx, function::<F>().call(parameters));
        } else {
            function::<F>().call(parameters);
        }
    }

    #[inline(always)]
    pub(super) unsafe fn call_listener<E, F, P, At>(arguments: &mut Arguments<L>, event: *const ())
    where
        E: Event<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<&'w E, At, Rest: Params<'w, L, X, K>>,
    {
        // SAFETY: The caller meets the module's conditions, and passes an `E` that it borrows for the call.
        let (event, rest) = unsafe { (&*event.cast(), P::Rest::fetch(arguments)) };
        Self::record(arguments.cx, function::<F>().call(P::assemble(event, rest)));
    }

    /// Keeps a system's error as the frame's result, unless there is an earlier one.
    #[inline(always)]
    fn record(cx: Context<L>, result: impl Returns<O>) {
        if result.failed() {
            cx.status().fail();
            // SAFETY: The frame has the types that this entry was listed with. This is the loop's own
            // thread, and the system has returned, so nothing else borrows the outcome.
            result.record(unsafe { &mut (*cx.frame.cast::<Frame<X, O>>()).outcome });
        }
    }
}

/// The one value of a function's type, made from nothing because it has no size.
#[inline(always)]
pub(super) fn function<F: Copy>() -> F {
    // Unlike `zeroed`, this is neither code in a debug build nor a constant to evaluate.
    union Nothing<F: Copy> {
        unit: (),
        function: F,
    }

    // SAFETY: `Entry::new` made sure that the size is zero. The lister was given a value of the type,
    // so it is inhabited, and it is `Copy`, so another one may be made.
    unsafe { Nothing { unit: () }.function }
}
