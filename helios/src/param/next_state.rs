use super::{CrossesThreads, Needs, Param, Source, TrackedState};
use crate::blueprint::Access;
use crate::state::{NextState, State};

// SAFETY: It asks for the one request that it lists.
unsafe impl<'w, L, X, K, T: TrackedState<L> + State> Param<'w, L, X, K> for NextState<'_, T> {
    type Item = NextState<'w, T>;

    const NEEDS: &'static Needs = &Needs::One(T::KEY, Access::Request);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: This request is the source's next need.
        unsafe { source.next_state() }
    }
}

// SAFETY: It writes the number of a variant, which no other running system touches.
#[diagnostic::do_not_recommend]
unsafe impl<T> CrossesThreads for NextState<'_, T> {}
