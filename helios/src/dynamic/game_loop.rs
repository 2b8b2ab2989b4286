#![allow(unsafe_code)]

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use super::lent::lend_all;
use super::runner::Runner;
use super::{Builder, Error, ErrorKind, Lent, Refused};
use crate::blueprint::Kind;
use crate::channel::{ChannelStats, Stats};
use crate::frame::ByType;
use crate::param::TypeKey;
use crate::plan::Plan;
use crate::state::State;
use crate::system::Outcome;
use crate::time::Time;

/// A loop that was built at run time, and whose `update` returns `O`.
///
/// It holds values of any type, so it is neither `Send` nor `Sync`.
pub struct Loop<O = ()> {
    pub(crate) runner: Runner,
    /// Scratch for checking what is lent. It is empty if nothing is declared as lent.
    given: Vec<bool>,
    outcome: super::Invariant<O>,
}

impl Loop {
    /// Starts a loop whose systems return nothing.
    pub fn builder() -> Builder {
        Builder::new()
    }

    /// Starts a loop whose systems may return `Result<(), impl Into<E>>`.
    pub fn fallible_builder<E>() -> Builder<Result<(), E>> {
        Builder::new()
    }
}

impl<O: Outcome> Loop<O> {
    /// Runs start-up, once. `update` calls it if nobody has.
    ///
    /// # Panics
    ///
    /// As [`update_with`](Self::update_with) does.
    #[track_caller]
    pub fn start(&mut self) -> O {
        self.start_with(())
    }

    /// Like [`start`](Self::start), for a loop that is lent values.
    ///
    /// # Panics
    ///
    /// As [`update_with`](Self::update_with) does.
    #[track_caller]
    pub fn start_with(&mut self, mut lent: impl Lent) -> O {
        self.lend(&mut lent);
        // SAFETY: Every system of a `Loop<O>` was boxed for `O`, and `lent` outlasts the call.
        unsafe { self.runner.start(O::OK) }
    }

    /// Runs one frame.
    ///
    /// # Panics
    ///
    /// As [`update_with`](Self::update_with) does.
    #[track_caller]
    pub fn update(&mut self, delta: Duration) -> O {
        self.update_with(delta, ())
    }

    /// Runs one frame with lent values: `game.update_with(delta, (&input, &mut canvas))`.
    ///
    /// # Panics
    ///
    /// If the loop is poisoned, or if `lent` is not exactly the values that were declared. The
    /// latter changes nothing.
    #[track_caller]
    pub fn update_with(&mut self, delta: Duration, mut lent: impl Lent) -> O {
        self.lend(&mut lent);
        // SAFETY: Every system of a `Loop<O>` was boxed for `O`, and `lent` outlasts the call.
        unsafe { self.runner.update(delta, O::OK) }
    }

    /// Runs the exit hooks of the current states, a flush, the shutdown systems and a flush. It does
    /// so once, and not at all if the loop never started or is poisoned. A later `update` panics.
    ///
    /// # Panics
    ///
    /// If the loop is lent values; see [`shutdown_with`](Self::shutdown_with).
    #[track_caller]
    pub fn shutdown(&mut self) -> O {
        self.shutdown_with(())
    }

    /// Like [`shutdown`](Self::shutdown), for a loop that is lent values.
    ///
    /// # Panics
    ///
    /// If `lent` is not exactly the values that were declared.
    #[track_caller]
    pub fn shutdown_with(&mut self, mut lent: impl Lent) -> O {
        self.lend(&mut lent);
        // SAFETY: Every system of a `Loop<O>` was boxed for `O`, and `lent` outlasts the call.
        unsafe { self.runner.shutdown(O::OK) }
    }

    #[track_caller]
    fn lend(&mut self, lent: &mut impl Lent) {
        lend_all(&mut self.runner.world, &mut self.given, lent);
    }
}

impl<O> Loop<O> {
    pub(super) fn new(runner: Runner) -> Self {
        let slots = &runner.world.slots;
        let through_last_lent =
            slots.iter().rposition(|slot| matches!(slot.kind, Kind::Lent | Kind::LentMut));
        let given = alloc::vec![false; through_last_lent.map_or(0, |last| last + 1)];
        Self { runner, given, outcome: PhantomData }
    }

    /// Borrows a resource, if the loop has one of this type.
    pub fn resource<T: 'static>(&self) -> Option<&T> {
        self.runner.world.try_resource()
    }

    /// Borrows a resource mutably, if the loop has one of this type.
    pub fn resource_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.runner.world.try_resource_mut()
    }

    /// The time as the last frame left it.
    pub fn time(&self) -> &Time {
        self.runner.world.time()
    }

    /// The current value of a state, if the loop has it.
    pub fn state<S: State>(&self) -> Option<S> {
        self.runner.world.try_state()
    }

    /// Requests a state for the start of the next frame.
    ///
    /// # Errors
    ///
    /// If the loop has no such state.
    pub fn set_state<S: State>(&mut self, state: S) -> Result<(), Error> {
        self.runner.world.try_set_state(state).map_err(|_| {
            let help = "help: declare it with the builder's `state`";
            Error::new(
                ErrorKind::Undeclared,
                format!("`{}` is not a state of this loop\n{help}", TypeKey::of::<S>().name),
            )
        })
    }

    /// Adds an external event for the next frame to read.
    ///
    /// # Errors
    ///
    /// Hands the event back if its channel is full, or if it is not an external event.
    pub fn send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>> {
        self.runner.world.try_send(event)
    }

    /// If `E` is an external event: the frame events that the next frame will read, or what
    /// systems have pushed to the stream since the last `update` began.
    pub fn events<E: 'static>(&self) -> Option<&[E]> {
        self.runner.world.try_events()
    }

    /// Queues an external command for the next command flush.
    ///
    /// # Errors
    ///
    /// Hands the command back if its queue is full, or if it is not an external command.
    pub fn submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>> {
        self.runner.world.try_submit(command)
    }

    /// Each channel's name, capacity, high-water mark and number dropped.
    pub fn stats(&self) -> Stats<Vec<ChannelStats>> {
        Stats(self.runner.world.stats().collect())
    }

    /// What would be warnings in a `gameloop!` with the present schedule.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.runner.program.warnings.iter().map(String::as_str)
    }

    /// The present schedule, as a [`Plan`](crate::Plan) prints.
    pub fn plan(&self) -> String {
        self.runner.with_analysis(|analysis| Plan::__new(&analysis).to_string())
    }

    /// The present schedule, as [`Plan::mermaid`](crate::Plan::mermaid) draws it.
    pub fn mermaid(&self) -> String {
        self.runner.with_analysis(|analysis| Plan::__new(&analysis).mermaid().to_string())
    }
}

impl<O> fmt::Debug for Loop<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.plan())
    }
}
