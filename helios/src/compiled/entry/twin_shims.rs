//! The shims of the dynamic twin, which take their parameters from bindings made at run time.
//!
//! # Safety
//!
//! Every shim asks these of its caller, which is the twin's runner:
//!
//! - The arguments have a binding for each of the entry's needs, to a slot that holds that type.
//! - The checker has passed the entry, and no system that it conflicts with is running.
//! - The frame's outcome is an `O`.
//! - For a handler or a listener, the payload is its queue or its event.

use super::shims::function;
use super::{Lister, Loop, Params};
use crate::binding::Arguments;
use crate::param::Param;
use crate::system::{Answer, Receives, Returns, ShouldRun, Signature};

impl<'w, L: Loop, X, O, K> Lister<'w, L, X, O, K> {
    pub(super) unsafe fn bound_system<F, P>(_: *mut (), arguments: &mut Arguments) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Params<'w, L, X, K>,
    {
        // SAFETY: The caller meets the module's conditions.
        unsafe {
            let result = function::<F>().call(P::fetch(arguments));
            arguments.finish(result);
        }
        ShouldRun::Yes
    }

    pub(super) unsafe fn bound_job<F, P>(_: *mut (), arguments: &mut Arguments) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
        P: Params<'w, L, X, K>,
    {
        // SAFETY: The caller meets the module's conditions.
        unsafe {
            let result = function::<F>().call(P::fetch(arguments));
            arguments.finish_job(result);
        }
        ShouldRun::Yes
    }

    pub(super) unsafe fn bound_condition<F, P>(_: *mut (), arguments: &mut Arguments) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Answer>,
        P: Params<'w, L, X, K>,
    {
        // SAFETY: The caller meets the module's conditions.
        function::<F>().call(unsafe { P::fetch(arguments) }).into()
    }

    pub(super) unsafe fn bound_handler<C, F, P, At>(
        _: *mut (),
        arguments: &mut Arguments,
    ) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Params<'w, L, X, K>>,
    {
        // SAFETY: The caller meets the module's conditions.
        unsafe {
            let parameters = P::assemble(arguments.command(), P::Rest::fetch(arguments));
            arguments.finish(function::<F>().call(parameters));
        }
        ShouldRun::Yes
    }

    pub(super) unsafe fn bound_listener<E: 'w, F, P, At>(
        _: *mut (),
        arguments: &mut Arguments,
    ) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<&'w E, At, Rest: Params<'w, L, X, K>>,
    {
        // SAFETY: The caller meets the module's conditions.
        unsafe {
            let parameters = P::assemble(arguments.event(), P::Rest::fetch(arguments));
            arguments.finish(function::<F>().call(parameters));
        }
        ShouldRun::Yes
    }
}
