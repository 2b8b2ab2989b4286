//! One trait for every kind of loop.

mod wrapper;

use core::time::Duration;

pub use wrapper::Wrapper;
use wrapper::{Inner, Sealed};

use crate::channel::{ChannelStats, Refused, Stats};
use crate::frame::ByType;
use crate::plan::Plan;
use crate::state::State;
use crate::time::Time;

/// Any loop: one from [`gameloop!`](crate::gameloop), its twin, or a `dynamic::Loop`.
///
/// A window, a server or a test harness that is written against it can host them all. The `try_`
/// methods are the loop's own, but answer at run time where the loop lacks the type. The trait is
/// sealed: only helios implements it.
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
pub trait AnyLoop: Sealed {
    /// What its [`Stats`] hold: an array, or a `Vec` for a loop built at run time.
    type Channels: AsRef<[ChannelStats]>;

    /// Runs one frame, as `update` does. `lent` is a tuple of its other arguments.
    #[inline]
    #[track_caller]
    fn run_frame<Lent, Output>(&mut self, delta: Duration, lent: Lent) -> Output
    where
        Self: Runs<Lent, Output>,
    {
        self.__update(delta, lent)
    }

    /// Runs start-up, once. `run_frame` does that if nobody has. `lent` is as for `run_frame`.
    #[inline]
    #[track_caller]
    fn start<Lent, Output>(&mut self, lent: Lent) -> Output
    where
        Self: Runs<Lent, Output>,
    {
        self.__start(lent)
    }

    /// Runs the exit hooks of the current states and then any `shutdown` systems, once. It runs
    /// nothing if the loop never started or is poisoned. A later frame panics.
    #[inline]
    #[track_caller]
    fn shutdown<Lent, Output>(&mut self, lent: Lent) -> Output
    where
        Self: Runs<Lent, Output>,
    {
        self.__shutdown(lent)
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
/// It is the bound of [`AnyLoop::run_frame`], [`start`](AnyLoop::start) and
/// [`shutdown`](AnyLoop::shutdown). A loop that is lent nothing and cannot fail is
/// `Runs<(), ()>`. One with `fn update(input: &Input) -> io::Result<()>;` is
/// `for<'a> Runs<(&'a Input,), io::Result<()>>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a loop that is lent `{Lent}` and returns `{Output}`",
    note = "the lent values are the arguments of `fn update(..);` as a tuple: `()`, `(&a,)` or `(&a, &mut b)`"
)]
pub trait Runs<Lent, Output>: AnyLoop {
    #[doc(hidden)]
    fn __update(&mut self, delta: Duration, lent: Lent) -> Output;
    #[doc(hidden)]
    fn __start(&mut self, lent: Lent) -> Output;
    #[doc(hidden)]
    fn __shutdown(&mut self, lent: Lent) -> Output;
}

#[diagnostic::do_not_recommend]
impl<G: Wrapper> AnyLoop for G {
    type Channels = G::__Channels;

    #[inline]
    fn time(&self) -> &Time {
        G::__inner(self).values().time()
    }

    fn stats(&self) -> Stats<Self::Channels> {
        G::__stats(self)
    }

    fn with_plan<R>(&self, look: impl FnOnce(Plan<'_>) -> R) -> R {
        G::__inner(self).with_plan(look)
    }

    #[inline]
    fn try_resource<T: 'static>(&self) -> Option<&T> {
        G::__inner(self).values().try_resource()
    }

    #[inline]
    fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T> {
        G::__inner_mut(self).values_mut().try_resource_mut()
    }

    #[inline]
    fn try_state<S: State>(&self) -> Option<S> {
        G::__inner(self).values().try_state()
    }

    #[inline]
    fn try_set_state<S: State>(&mut self, state: S) -> Result<(), Refused<S>> {
        G::__inner_mut(self).values_mut().try_set_state(state)
    }

    #[inline]
    fn try_send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>> {
        G::__inner_mut(self).values_mut().try_send(event)
    }

    #[inline]
    fn try_events<E: 'static>(&self) -> Option<&[E]> {
        G::__inner(self).values().try_events()
    }

    #[inline]
    fn try_submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>> {
        G::__inner_mut(self).values_mut().try_submit(command)
    }
}
