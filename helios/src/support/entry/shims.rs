//! The functions that fetch a system's parameters and call it.

use super::super::lookup::{Command, Event};
use super::super::param::Param;
use super::super::visit::{Seat, Visit};
use super::{Context, Lister, Loop};
use crate::ShouldRun;
use crate::system::{Answer, Failure, Frame, Receives, Returns, Signature};

impl<'w, L: Loop, X, O> Lister<'w, L, X, O> {
    #[inline(always)]
    pub(super) unsafe fn call_system<F, P>(visit: &mut Visit<L>)
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Param<'w, L, X>,
    {
        // Two calls rather than one result, which would cost a debug build a drop flag.
        if F::Output::CAN_FAIL {
            // SAFETY: The context runs only checked entries, one at a time.
            Self::record(visit.cx, function::<F>().call(unsafe { P::fetch(visit) }));
        } else {
            // SAFETY: As above.
            function::<F>().call(unsafe { P::fetch(visit) });
        }
    }

    #[inline(always)]
    pub(super) unsafe fn call_job<F, P>(visit: &mut Visit<L>) -> Option<Failure>
    where
        F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
        P: Param<'w, L, X>,
    {
        // SAFETY: The context runs only checked entries, and only those of one group at once.
        let result = function::<F>().call(unsafe { P::fetch(visit) });
        #[cfg(feature = "parallel")]
        return Failure::of::<X, O, _>(result);
        #[cfg(not(feature = "parallel"))]
        {
            Self::record(visit.cx, result);
            None
        }
    }

    #[inline(always)]
    pub(super) unsafe fn call_condition<F, P>(visit: &mut Visit<L>) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Answer>,
        P: Param<'w, L, X>,
    {
        // SAFETY: As in `call_system`.
        function::<F>().call(unsafe { P::fetch(visit) }).into()
    }

    #[inline(always)]
    pub(super) unsafe fn call_handler<C, F, P, At>(visit: &mut Visit<L>)
    where
        C: Command<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Param<'w, L, X>>,
    {
        let chained = const { L::PLAN.analysis.traffic[C::SLOT.0].chained };
        // SAFETY: A handler is called for a tag of the batch, and each stands for a command in its
        // queue's batch. The writers are made afterwards. The rest is as in `call_system`.
        let (command, rest) =
            unsafe { ((*C::queue(visit.cx.engine.cast())).pop(chained), P::Rest::fetch(visit)) };
        Self::record(visit.cx, function::<F>().call(P::assemble(command, rest)));
    }

    #[inline(always)]
    pub(super) unsafe fn call_listener<E, F, P, At>(cx: Context<L>, event: *const ())
    where
        E: Event<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<&'w E, At, Rest: Param<'w, L, X>>,
    {
        // SAFETY: As in `call_system`, and the context passes a borrowed `E`.
        let (event, rest) =
            unsafe { (&*event.cast(), P::Rest::fetch(&mut Visit { cx, seat: Seat::PLAIN })) };
        Self::record(cx, function::<F>().call(P::assemble(event, rest)));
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
    // SAFETY: `Entry::new` was shown such a value, and made sure that it has no bytes to get wrong.
    const { unsafe { core::mem::zeroed() } }
}
