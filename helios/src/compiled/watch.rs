//! Lets the inspector look at a loop between its systems.
//!
//! A frame's code is generic over a [`Watch`]. The ordinary frame is compiled for `()`, which has no
//! size and is told nothing, so it costs nothing. The watched frame is a second copy, which is compiled
//! only into a program that inspects the loop.

use super::Loop;
#[cfg(feature = "inspect")]
pub use watched::Watcher;
#[cfg(feature = "inspect")]
pub(crate) use watched::{JobOrder, Moment};

/// Whether a frame is watched. No other crate can implement it.
#[expect(private_bounds, reason = "a watch sees the loop in the middle of a frame")]
pub trait Watch<L: Loop>: Copy + Reports<L> {}

impl<L: Loop, W: Copy + Reports<L>> Watch<L> for W {}

pub(super) trait Reports<L: Loop>: Sized {
    #[cfg(feature = "inspect")]
    const IS_ON: bool = false;

    #[cfg(feature = "inspect")]
    fn watched(self) -> Option<watched::Watched<L>> {
        None
    }
}

impl<L: Loop> Reports<L> for () {}

/// Tells the frame's watcher, if it has one, of a `Moment`. It is a macro, because a debug build would
/// pay for a call even in a frame that is not watched.
macro_rules! tell {
    ($cx:expr, $system:ident, $decision:expr) => {
        super::watch::tell!($cx, Call(crate::blueprint::SystemId($system), $decision));
    };
    ($cx:expr, $($moment:tt)+) => {
        #[cfg(feature = "inspect")]
        if const { W::IS_ON } {
            $cx.tell(super::watch::Moment::$($moment)+);
        }
    };
}
pub(super) use tell;

/// The context without its watch, for the code that the watched frame shares with the plain one. It is a
/// macro, because a debug build would pay for a call.
macro_rules! unwatched {
    ($cx:expr) => {
        Context { engine: $cx.engine, frame: $cx.frame, watch: () }
    };
}
pub(super) use unwatched;

#[cfg(feature = "inspect")]
mod watched {
    use core::time::Duration;

    use super::{Loop, Reports, Watch};
    use crate::analysis::Occasion;
    use crate::blueprint::{NodeId, SystemId};
    use crate::compiled::{Context, Engine};
    use crate::frame::{Decision, Frame};
    use crate::system::Outcome;
    use crate::util::always_copy;

    /// A place in a frame at which no system is running.
    #[derive(Clone, Copy)]
    pub(crate) enum Moment {
        /// The system is about to be called.
        Call(SystemId, Decision),
        Returned,
        /// Comes just before `Returned`, if an error has been returned in this frame.
        Failed,
        /// The node's actions on channels come next.
        Node(Occasion, NodeId),
        /// The requests for states are about to be taken.
        StatesRequested,
        /// The states have switched. The exit hooks have run, and the enter hooks have not.
        StatesSwitched,
    }

    /// The order in which a watched frame runs the systems of a parallel pass, all on one thread.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) enum JobOrder {
        Listed,
        /// The last one first, as far as the conflicts between the systems allow. Threads may come to
        /// this order too, so it must give the same game.
        Reversed,
    }

    /// Who is told of the moments of one frame.
    pub struct Watcher<'a, L: Loop> {
        listener: &'a mut dyn FnMut(&Engine<L>, Moment),
        order: JobOrder,
    }

    impl<'a, L: Loop> Watcher<'a, L> {
        pub(crate) fn new(
            listener: &'a mut dyn FnMut(&Engine<L>, Moment),
            order: JobOrder,
        ) -> Self {
            Self { listener, order }
        }
    }

    /// The `Watch` of a frame that has a watcher.
    pub(crate) struct Watched<L: Loop> {
        /// A `Watcher` that outlives the frame. Its lifetime is erased, as the frame's types are.
        watcher: *mut Watcher<'static, L>,
        #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
        pub(in crate::compiled) order: JobOrder,
        has_failed: unsafe fn(*mut ()) -> bool,
    }

    always_copy!([L: Loop] Watched<L>);

    impl<L: Loop> Reports<L> for Watched<L> {
        const IS_ON: bool = true;

        fn watched(self) -> Option<Self> {
            Some(self)
        }
    }

    impl<L: Loop> Engine<L> {
        /// Like [`update`](Self::update), with a watcher.
        ///
        /// # Safety
        ///
        /// As for `update`.
        #[track_caller]
        pub unsafe fn update_watched<X: Copy, O: Outcome>(
            &mut self,
            delta: Duration,
            lent: X,
            ok: O,
            mut watcher: Watcher<'_, L>,
        ) -> O {
            unsafe fn has_failed<X, O: Outcome>(frame: *mut ()) -> bool {
                // SAFETY: `tell` passes the frame that `run_frame` has made for these types.
                unsafe { (*frame.cast::<Frame<X, O>>()).outcome.is_error() }
            }

            let (order, watcher) = (watcher.order, (&raw mut watcher).cast());
            let watch = Watched { watcher, order, has_failed: has_failed::<X, O> };
            // SAFETY: The caller vouches for the arguments, and the watcher outlives the call.
            unsafe { self.run_frame(delta, lent, ok, watch) }
        }
    }

    impl<L: Loop, W: Watch<L>> Context<L, W> {
        pub(in crate::compiled) fn tell(self, moment: Moment) {
            let Some(Watched { watcher, has_failed, .. }) = self.watch.watched() else { return };
            // SAFETY:
            // - The engine, the frame and the watcher are live while the context is.
            // - No system is running, so nothing borrows any of the three mutably.
            // - The listener cannot keep the borrow of the engine.
            unsafe {
                if matches!(moment, Moment::Returned) && has_failed(self.frame) {
                    ((*watcher).listener)(&*self.engine, Moment::Failed);
                }
                ((*watcher).listener)(&*self.engine, moment);
            }
        }
    }
}
