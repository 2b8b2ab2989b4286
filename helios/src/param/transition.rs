use super::{CrossesThreads, Needs, Param, Source, TrackedState};
use crate::blueprint::Access;
use crate::state::{State, Transition};

// SAFETY: It asks for the one transition that it lists.
unsafe impl<L, X, K, T: TrackedState<L> + State> Param<'_, L, X, K> for Transition<T> {
    type Item = Self;

    const NEEDS: &'static Needs = &Needs::One(T::KEY, Access::Transition);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: This transition is the source's next need.
        unsafe { source.transition() }
    }
}

// SAFETY: It is a copy of two states, which are `Send`.
#[diagnostic::do_not_recommend]
unsafe impl<T> CrossesThreads for Transition<T> {}
