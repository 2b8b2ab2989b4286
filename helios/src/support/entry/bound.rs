//! The shims of the dynamic twin, which take their parameters from bindings made at run time.
//!
//! The runner calls each as [`Arguments`] requires, which is the safety argument for all of them.

use super::super::param::Param;
use super::shims::function;
use super::{Lister, Loop};
use crate::ShouldRun;
use crate::dynamic::Arguments;
use crate::system::{Answer, Receives, Returns, Signature};

impl<'w, L: Loop, X, O> Lister<'w, L, X, O> {
    pub(super) unsafe fn bound_system<F, P>(_: *mut (), arguments: &mut Arguments) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Param<'w, L, X>,
    {
        // SAFETY: See above.
        unsafe {
            let result = function::<F>().call(P::bind(arguments));
            arguments.finish(result);
        }
        ShouldRun::Yes
    }

    pub(super) unsafe fn bound_job<F, P>(_: *mut (), arguments: &mut Arguments) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
        P: Param<'w, L, X>,
    {
        // SAFETY: See above.
        unsafe {
            let result = function::<F>().call(P::bind(arguments));
            arguments.finish_job(result);
        }
        ShouldRun::Yes
    }

    pub(super) unsafe fn bound_condition<F, P>(_: *mut (), arguments: &mut Arguments) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Answer>,
        P: Param<'w, L, X>,
    {
        // SAFETY: See above.
        function::<F>().call(unsafe { P::bind(arguments) }).into()
    }

    pub(super) unsafe fn bound_handler<C, F, P, At>(
        _: *mut (),
        arguments: &mut Arguments,
    ) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Param<'w, L, X>>,
    {
        // SAFETY: See above.
        unsafe {
            let parameters = P::assemble(arguments.command(), P::Rest::bind(arguments));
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
        P: Receives<&'w E, At, Rest: Param<'w, L, X>>,
    {
        // SAFETY: See above.
        unsafe {
            let parameters = P::assemble(arguments.event(), P::Rest::bind(arguments));
            arguments.finish(function::<F>().call(parameters));
        }
        ShouldRun::Yes
    }
}
