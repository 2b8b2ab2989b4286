//! The functions that fetch a system's parameters and call it.

use super::super::arguments::Arguments;
use super::{Context, Lister, Loop, Params};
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
            // SAFETY: The context runs only checked entries, one at a time.
            Self::record(arguments.cx, function::<F>().call(unsafe { P::fetch(arguments) }));
        } else {
            // SAFETY: The context runs only checked entries, one at a time.
            function::<F>().call(unsafe { P::fetch(arguments) });
        }
    }

    #[inline(always)]
    pub(super) unsafe fn call_directly<F, P>(engine: *mut ())
    where
        F: Copy + Signature<P>,
        P: Params<'w, L, X, K>,
    {
        // SAFETY: The context runs only checked entries, one at a time, and this one only borrows.
        function::<F>().call(unsafe { P::borrow(engine) });
    }

    #[inline(always)]
    pub(super) unsafe fn call_job<F, P>(arguments: &mut Arguments<L>) -> Option<Failure>
    where
        F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
        P: Params<'w, L, X, K>,
    {
        // SAFETY: The context runs only checked entries, and only those of one group at once.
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
        // SAFETY: The context runs only checked entries, one at a time.
        function::<F>().call(unsafe { P::fetch(arguments) }).into()
    }

    #[inline(always)]
    pub(super) unsafe fn call_handler<C, F, P, At>(arguments: &mut Arguments<L>)
    where
        C: Command<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Params<'w, L, X, K>>,
    {
        // SAFETY: A handler is called for the log's next tag, and its writers are made afterwards.
        // The entry was checked.
        let (command, rest) =
            unsafe { (arguments.cx.take_command::<C>(), P::Rest::fetch(arguments)) };
        Self::record(arguments.cx, function::<F>().call(P::assemble(command, rest)));
    }

    #[inline(always)]
    pub(super) unsafe fn call_listener<E, F, P, At>(arguments: &mut Arguments<L>, event: *const ())
    where
        E: Event<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<&'w E, At, Rest: Params<'w, L, X, K>>,
    {
        // SAFETY: The context runs only checked entries, one at a time, and passes a borrowed `E`.
        let (event, rest) = unsafe { (&*event.cast(), P::Rest::fetch(arguments)) };
        Self::record(arguments.cx, function::<F>().call(P::assemble(event, rest)));
    }

    #[inline(always)]
    fn record(cx: Context<L>, result: impl Returns<O>) {
        if result.failed() {
            cx.status().fail();
            // SAFETY: The frame has the types that this entry was listed with.
            result.record(unsafe { &mut (*cx.frame.cast::<Frame<X, O>>()).outcome });
        }
    }
}

/// The one value of a function's type.
#[inline(always)]
pub(super) fn function<F: Copy>() -> F {
    // Unlike `zeroed`, this is neither code in a debug build nor a constant to evaluate.
    union Nothing<F: Copy> {
        unit: (),
        function: F,
    }

    // SAFETY: `Entry::new` was shown a value of this type, and made sure that its size is zero.
    unsafe { Nothing { unit: () }.function }
}
