use super::{Command, CrossesThreads, Needs, Param, Source};
use crate::blueprint::Access;
use crate::channel::CommandWriter;

// SAFETY: It asks for the one writer that it lists.
unsafe impl<'w, L, X, K, C: Command<L>> Param<'w, L, X, K> for CommandWriter<'_, C> {
    type Item = CommandWriter<'w, C>;

    const NEEDS: &'static Needs = &Needs::One(C::KEY, Access::Command);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: This writer is the source's next need.
        unsafe { source.command_writer() }
    }
}

// SAFETY: It moves commands into a queue and a log that no other running system touches.
#[diagnostic::do_not_recommend]
unsafe impl<C: Send> CrossesThreads for CommandWriter<'_, C> {}
