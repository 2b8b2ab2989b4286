use super::{CrossesThreads, Event, Needs, Param, Source};
use crate::blueprint::Access;
use crate::channel::EventReader;

// SAFETY: It asks for the one reader that it lists.
unsafe impl<'w, L, X, K, E: Event<L>> Param<'w, L, X, K> for EventReader<'_, E> {
    type Item = EventReader<'w, E>;

    const NEEDS: &'static Needs = &Needs::One(E::KEY, Access::Read);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: This reader is the source's next need.
        unsafe { source.reader() }
    }
}

// SAFETY: It is a shared slice of `E`.
#[diagnostic::do_not_recommend]
unsafe impl<E: Sync> CrossesThreads for EventReader<'_, E> {}
