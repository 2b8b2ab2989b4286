use super::{CrossesThreads, Event, Needs, Param, Source};
use crate::blueprint::Access;
use crate::channel::EventWriter;

// SAFETY: It asks for the one writer that it lists.
unsafe impl<'w, L, X, K, E: Event<L>> Param<'w, L, X, K> for EventWriter<'_, E> {
    type Item = EventWriter<'w, E>;

    const NEEDS: &'static Needs = &Needs::One(E::KEY, Access::Write);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: This writer is the source's next need.
        unsafe { source.event_writer() }
    }
}

// SAFETY: It moves events into a buffer that no other running system touches.
#[diagnostic::do_not_recommend]
unsafe impl<E: Send> CrossesThreads for EventWriter<'_, E> {}
