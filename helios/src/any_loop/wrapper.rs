//! How each kind of loop comes by [`AnyLoop`](super::AnyLoop).

use crate::channel::{ChannelStats, Stats};
use crate::compiled::{Declares, Engine};
use crate::frame::ByType;
use crate::plan::Plan;

/// No path outside the crate leads to this trait, so nobody there can implement `AnyLoop`.
pub trait Sealed {}

impl<G: Wrapper> Sealed for G {}

/// A loop's public type, which wraps what does the work. With this, the macro emits three methods
/// for each loop and not ten.
#[expect(private_bounds, reason = "`Inner` is only for this crate to call")]
pub trait Wrapper {
    /// The engine or the twin that the generated type holds.
    type __Inner: Inner;
    /// An array with the statistics of each channel.
    type __Channels: AsRef<[ChannelStats]>;

    /// Borrows the generated type's only field.
    fn __inner(this: &Self) -> &Self::__Inner;
    /// Borrows that field exclusively.
    fn __inner_mut(this: &mut Self) -> &mut Self::__Inner;
    /// Collects the statistics of all channels.
    fn __stats(this: &Self) -> Stats<Self::__Channels>;
}

/// What a [`Wrapper`] holds.
pub(super) trait Inner: 'static {
    fn values(&self) -> &impl ByType;
    fn values_mut(&mut self) -> &mut impl ByType;
    fn with_plan<R>(&self, look: impl FnOnce(Plan<'_>) -> R) -> R;
}

impl<L: Declares> Inner for Engine<L> {
    #[inline]
    fn values(&self) -> &impl ByType {
        self
    }

    #[inline]
    fn values_mut(&mut self) -> &mut impl ByType {
        self
    }

    fn with_plan<R>(&self, look: impl FnOnce(Plan<'_>) -> R) -> R {
        look(const { Plan::__new(L::ANALYSIS) })
    }
}

#[cfg(feature = "dynamic")]
mod at_run_time {
    use alloc::vec::Vec;
    use core::time::Duration;

    use super::{ByType, ChannelStats, Inner, Plan, Stats, Wrapper};
    use crate::any_loop::Runs;
    use crate::dynamic::runner::Runner;
    use crate::dynamic::{Lent, Loop};
    use crate::system::Outcome;
    use crate::twin::Twin;

    impl<L: crate::compiled::Loop> Inner for Twin<L> {
        fn values(&self) -> &impl ByType {
            &self.runner.world
        }

        fn values_mut(&mut self) -> &mut impl ByType {
            &mut self.runner.world
        }

        fn with_plan<R>(&self, look: impl FnOnce(Plan<'_>) -> R) -> R {
            look(const { Plan::__new(L::ANALYSIS) })
        }
    }

    impl Inner for Runner {
        fn values(&self) -> &impl ByType {
            &self.world
        }

        fn values_mut(&mut self) -> &mut impl ByType {
            &mut self.world
        }

        fn with_plan<R>(&self, look: impl FnOnce(Plan<'_>) -> R) -> R {
            self.with_analysis(|analysis| look(Plan::__new(&analysis)))
        }
    }

    impl<O> Wrapper for Loop<O> {
        type __Inner = Runner;
        type __Channels = Vec<ChannelStats>;

        fn __inner(this: &Self) -> &Runner {
            &this.runner
        }

        fn __inner_mut(this: &mut Self) -> &mut Runner {
            &mut this.runner
        }

        fn __stats(this: &Self) -> Stats<Self::__Channels> {
            this.stats()
        }
    }

    impl<X: Lent, O: Outcome> Runs<X, O> for Loop<O> {
        #[track_caller]
        fn __update(&mut self, delta: Duration, lent: X) -> O {
            self.update_with(delta, lent)
        }

        #[track_caller]
        fn __start(&mut self, lent: X) -> O {
            self.start_with(lent)
        }

        #[track_caller]
        fn __shutdown(&mut self, lent: X) -> O {
            self.shutdown_with(lent)
        }
    }
}
