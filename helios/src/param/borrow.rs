//! `&T` and `&mut T`.
// In a debug build `&*` would add a null and an alignment check to every parameter.
#![expect(clippy::transmute_ptr_to_ref)]

use core::mem::transmute;

use super::{CrossesThreads, HostParam, Needs, NothingLent, Owned, Param, Resource, Source};
use crate::blueprint::Access;

// SAFETY: It asks for the one value that it lists.
unsafe impl<'w, L, X, K, T: ?Sized + Resource<L, X> + 'w> Param<'w, L, X, K> for &T {
    type Item = &'w T;

    const NEEDS: &'static Needs = &Needs::One(T::KEY, Access::Borrow);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: The value is live, and the checker lets nothing else change it during the call.
        unsafe { transmute::<*mut T, &T>(source.value()) }
    }

    const IS_BORROW: bool = !T::IS_LENT;

    #[inline(always)]
    unsafe fn borrow(engine: *mut ()) -> Self::Item {
        // SAFETY: As in `fetch`. A value that is not lent is found from the engine.
        unsafe { transmute::<*mut T, &T>(T::find(engine)) }
    }
}

// SAFETY: `&T` is `Send` under this bound.
#[diagnostic::do_not_recommend]
unsafe impl<T: ?Sized + Sync> CrossesThreads for &T {}

// SAFETY: It is a shared borrow.
#[diagnostic::do_not_recommend]
unsafe impl<'w, L, Call, T: Resource<L, NothingLent>> HostParam<'w, L, Call> for &'w T {}

// SAFETY: It asks for the one value that it lists. The checker refuses the slots that are not mutable.
unsafe impl<'w, L, X, K, T: ?Sized + Resource<L, X> + 'w> Param<'w, L, X, K> for &mut T {
    type Item = &'w mut T;

    const NEEDS: &'static Needs = &Needs::One(T::KEY, Access::BorrowMut);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: The value is live, and the checker lets nothing else use it during the call.
        unsafe { transmute::<*mut T, &mut T>(source.value()) }
    }

    const IS_BORROW: bool = !T::IS_LENT;

    #[inline(always)]
    unsafe fn borrow(engine: *mut ()) -> Self::Item {
        // SAFETY: As in `fetch`. A value that is not lent is found from the engine.
        unsafe { transmute::<*mut T, &mut T>(T::find(engine)) }
    }
}

// SAFETY: `&mut T` is `Send` under this bound.
#[diagnostic::do_not_recommend]
unsafe impl<T: ?Sized + Send> CrossesThreads for &mut T {}

// SAFETY: It borrows an owned resource.
#[diagnostic::do_not_recommend]
unsafe impl<'w, L, Call, T: Owned<L>> HostParam<'w, L, Call> for &'w mut T {}
