//! One trait for every kind of loop.

use core::time::Duration;

use crate::channel::{ChannelStats, Refused, Stats};
use crate::compiled::{Declares, Engine};
use crate::plan::Plan;
use crate::state::State;
use crate::time::Time;

/// Any loop: one from [`gameloop!`](crate::gameloop), its twin, or a `dynamic::Loop`.
///
/// A window, a server or a test harness that is written against it can host them all. The `try_`
/// methods are the loop's own, but answer at run time where the loop lacks the type.
///
/// ```
/// use helios::prelude::*;
/// use helios::{AnyLoop, Runs};
///
/// struct Quit(bool);
///
/// /// Hosts any loop that is lent a screen, and that has a `Quit` or does not.
/// fn play(game: &mut impl for<'a> Runs<(&'a mut String,), ()>) -> String {
///     let mut screen = String::new();
///     while game.time().frame() < 9 && !game.try_resource::<Quit>().is_some_and(|quit| quit.0) {
///         game.run_frame(Duration::from_millis(16), (&mut screen,));
///     }
///     screen
/// }
///
/// gameloop! {
///     fn update(screen: &mut String);
///     resources { Quit = Quit(false) }
///     main {
///         pass { |screen: &mut String| screen.push('*') }
///         pass { |screen: &String, quit: &mut Quit| quit.0 = screen.len() == 3 }
///     }
/// }
///
/// assert_eq!(play(&mut GameLoop::new()), "***");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a loop",
    note = "a loop is a type that `gameloop!` declares, or a `helios::dynamic::Loop`"
)]
#[expect(clippy::missing_errors_doc, reason = "each says so in its one sentence")]
pub trait AnyLoop {
    /// What its [`Stats`] hold: an array, or a `Vec` for a loop built at run time.
    type Channels: AsRef<[ChannelStats]>;

    /// Runs one frame, as `update` does. `lent` is a tuple of its other arguments.
    #[inline]
    #[track_caller]
    fn run_frame<Lent, Output>(&mut self, delta: Duration, lent: Lent) -> Output
    where
        Self: Runs<Lent, Output>,
    {
        self.__run(delta, lent)
    }

    /// The time as the last frame left it.
    fn time(&self) -> &Time;

    /// Each channel's name, capacity, high-water mark and number dropped.
    fn stats(&self) -> Stats<Self::Channels>;

    /// Shows `look` the plan. A loop built at run time works it out for this call.
    fn with_plan<R>(&self, look: impl FnOnce(Plan<'_>) -> R) -> R;

    /// Borrows a resource, if the loop has it.
    fn try_resource<T: 'static>(&self) -> Option<&T>;

    /// Borrows a resource mutably, if the loop has it.
    fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T>;

    /// The current value of a state, if the loop has it.
    fn try_state<S: State>(&self) -> Option<S>;

    /// Requests a state for the start of the next frame, or hands it back if the loop lacks it.
    fn try_set_state<S: State>(&mut self, state: S) -> Result<(), Refused<S>>;

    /// Adds an event for the next frame, or hands it back if it is not `extern` or does not fit.
    fn try_send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>>;

    /// What the loop's `events` gives, if `E` is one of its `extern` events.
    fn try_events<E: 'static>(&self) -> Option<&[E]>;

    /// Queues a command, or hands it back if it is not `extern` or does not fit.
    fn try_submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>>;
}

/// A loop whose `update` is lent the tuple `Lent`, and returns `Output`.
///
/// It is the bound of [`AnyLoop::run_frame`]. A loop that is lent nothing and cannot fail is
/// `Runs<(), ()>`. One with `fn update(input: &Input) -> io::Result<()>;` is
/// `for<'a> Runs<(&'a Input,), io::Result<()>>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a loop that is lent `{Lent}` and returns `{Output}`",
    note = "the lent values are the arguments of `fn update(..);` as a tuple: `()`, `(&a,)` or `(&a, &mut b)`"
)]
pub trait Runs<Lent, Output>: AnyLoop {
    #[doc(hidden)]
    fn __run(&mut self, delta: Duration, lent: Lent) -> Output;
}

/// The type that `gameloop!` declares, or its twin. With this, the macro emits three methods and
/// not ten.
#[expect(private_bounds, reason = "`Inner` is only for this crate to call")]
pub trait Generated {
    type __Inner: Inner;
    type __Channels: AsRef<[ChannelStats]>;

    fn __inner(this: &Self) -> &Self::__Inner;
    fn __inner_mut(this: &mut Self) -> &mut Self::__Inner;
    fn __stats(this: &Self) -> Stats<Self::__Channels>;
}

/// Defines the methods that every loop passes on to what it holds, from these expressions.
macro_rules! pass_on {
    (|$this:ident| $shared:expr, $exclusive:expr) => {
        #[inline]
        fn time(&self) -> &Time {
            let $this = self;
            $shared.time()
        }

        #[inline]
        fn try_resource<T: 'static>(&self) -> Option<&T> {
            let $this = self;
            $shared.try_resource()
        }

        #[inline]
        fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T> {
            let $this = self;
            $exclusive.try_resource_mut()
        }

        #[inline]
        fn try_state<S: State>(&self) -> Option<S> {
            let $this = self;
            $shared.try_state()
        }

        #[inline]
        fn try_set_state<S: State>(&mut self, state: S) -> Result<(), Refused<S>> {
            let $this = self;
            $exclusive.try_set_state(state)
        }

        #[inline]
        fn try_send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>> {
            let $this = self;
            $exclusive.try_send(event)
        }

        #[inline]
        fn try_events<E: 'static>(&self) -> Option<&[E]> {
            let $this = self;
            $shared.try_events()
        }

        #[inline]
        fn try_submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>> {
            let $this = self;
            $exclusive.try_submit(command)
        }
    };
}

/// The field of a generated type.
pub(crate) trait Inner: 'static {
    const PLAN: Plan<'static>;

    fn time(&self) -> &Time;
    fn try_resource<T: 'static>(&self) -> Option<&T>;
    fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T>;
    fn try_state<S: State>(&self) -> Option<S>;
    fn try_set_state<S: State>(&mut self, state: S) -> Result<(), Refused<S>>;
    fn try_send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>>;
    fn try_events<E: 'static>(&self) -> Option<&[E]>;
    fn try_submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>>;
}

#[diagnostic::do_not_recommend]
impl<G: Generated> AnyLoop for G {
    type Channels = G::__Channels;

    fn stats(&self) -> Stats<Self::Channels> {
        G::__stats(self)
    }

    fn with_plan<R>(&self, look: impl FnOnce(Plan<'_>) -> R) -> R {
        look(G::__Inner::PLAN)
    }

    pass_on!(|this| G::__inner(this), G::__inner_mut(this));
}

impl<L: Declares> Inner for Engine<L> {
    const PLAN: Plan<'static> = Plan::__new(L::ANALYSIS);

    // Its inherent methods come first.
    pass_on!(|this| this, this);
}

#[cfg(feature = "dynamic")]
mod at_run_time {
    use alloc::vec::Vec;

    use super::{AnyLoop, ChannelStats, Duration, Inner, Plan, Refused, Runs, State, Stats, Time};
    use crate::dynamic::world::World;
    use crate::dynamic::{Lent, Loop};
    use crate::system::Outcome;
    use crate::twin::Twin;

    impl World {
        fn try_resource<T: 'static>(&self) -> Option<&T> {
            self.resource()
        }

        fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T> {
            self.resource_mut()
        }

        fn try_state<S: State>(&self) -> Option<S> {
            self.state()
        }

        fn try_set_state<S: State>(&mut self, state: S) -> Result<(), Refused<S>> {
            self.next_state().map(|mut next| next.set(state)).ok_or(Refused::NotAState(state))
        }

        fn try_send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>> {
            self.send(event)
        }

        fn try_events<E: 'static>(&self) -> Option<&[E]> {
            self.events()
        }

        fn try_submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>> {
            self.submit(command)
        }
    }

    impl<L: crate::compiled::Loop> Inner for Twin<L> {
        const PLAN: Plan<'static> = Plan::__new(L::ANALYSIS);

        pass_on!(|this| this.runner.world, this.runner.world);
    }

    impl<O> AnyLoop for Loop<O> {
        type Channels = Vec<ChannelStats>;

        fn stats(&self) -> Stats<Self::Channels> {
            self.stats()
        }

        fn with_plan<R>(&self, look: impl FnOnce(Plan<'_>) -> R) -> R {
            self.runner.with_analysis(|analysis| look(Plan::__new(&analysis)))
        }

        pass_on!(|this| this.runner.world, this.runner.world);
    }

    impl<X: Lent, O: Outcome> Runs<X, O> for Loop<O> {
        #[track_caller]
        fn __run(&mut self, delta: Duration, lent: X) -> O {
            self.update_with(delta, lent)
        }
    }
}
