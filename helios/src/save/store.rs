//! The parts of a loop that a save holds, whether it is compiled or a twin.
#![allow(unsafe_code)]

use core::any::Any;

use super::names::StoredNames;
use crate::blueprint::{PhaseId, StateId};
use crate::channel::{AnyLog, Events, Full, Queue, Rooms};
use crate::compiled::{Engine, Resources};
use crate::frame::Status;
use crate::param::{Command, Event, HostCall, HostParam, Owned};
use crate::state::{Request, StateCell, Variant, settle};
use crate::system::Signature;
use crate::time::{FixedClock, Time};

/// Private to the crate, because `&mut` of a channel is enough to break a loop's invariants.
pub(crate) trait Store: Resources<Self::Loop> + Sized + 'static {
    type Loop: StoredNames;
    type Rooms<E: Event<Self::Loop>>: Rooms;

    fn status(&self) -> Status;
    fn set_status(&mut self, status: Status);
    fn time(&self) -> &Time;
    fn time_mut(&mut self) -> &mut Time;
    /// For a fixed phase that has no pace.
    fn clock(&self, phase: PhaseId) -> FixedClock;
    fn set_clock(&mut self, phase: PhaseId, clock: FixedClock);
    fn state(&self, state: StateId) -> &StateCell;
    /// It takes effect with `settle_states`.
    fn set_state(&mut self, state: StateId, current: Variant);
    /// Works out which sub-states exist, from the values of their parents.
    fn settle_states(&mut self);
    fn request(&mut self, state: StateId) -> &mut Request;
    fn resource<T: Owned<Self::Loop>>(&self) -> &T;
    fn resource_mut<T: Owned<Self::Loop>>(&mut self) -> &mut T;
    fn events<E: Event<Self::Loop>>(&self) -> &Events<E, Self::Rooms<E>>;
    fn events_mut<E: Event<Self::Loop>>(&mut self) -> &mut Events<E, Self::Rooms<E>>;
    fn queue<C: Command<Self::Loop>>(&self) -> &Queue<C>;
    fn queue_mut<C: Command<Self::Loop>>(&mut self) -> &mut Queue<C>;
    /// Only an `extern` command may be added to what a save held.
    fn submit<C: Command<Self::Loop>>(&mut self, command: C) -> Result<(), Full<C>>;
    fn run<'w, F: Signature<P>, P: HostParam<'w, Self::Loop, HostCall<F, P>>>(
        &'w mut self,
        function: F,
    ) -> F::Output;
    fn log(&self) -> &dyn AnyLog;
    fn log_mut(&mut self) -> &mut dyn AnyLog;
    /// The value of `Loop::LOCALS[index]`, which must be one that is saved.
    fn local(&self, index: usize) -> &dyn Any;
    fn local_mut(&mut self, index: usize) -> &mut dyn Any;
}

/// What generated code may know of a `Store`.
#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
pub trait StoreOf<L>: Store<Loop = L> {}

impl<S: Store> StoreOf<S::Loop> for S {}

impl<L: StoredNames> Store for Engine<L> {
    type Loop = L;
    type Rooms<E: Event<L>> = E::Rooms;

    fn status(&self) -> Status {
        self.internals().status
    }

    fn set_status(&mut self, status: Status) {
        self.internals_mut().status = status;
    }

    fn time(&self) -> &Time {
        &self.internals().time
    }

    fn time_mut(&mut self) -> &mut Time {
        &mut self.internals_mut().time
    }

    fn clock(&self, phase: PhaseId) -> FixedClock {
        { self.internals().clocks }.as_mut()[clocks_before::<L>(phase)]
    }

    fn set_clock(&mut self, phase: PhaseId, clock: FixedClock) {
        self.internals_mut().clocks.as_mut()[clocks_before::<L>(phase)] = clock;
    }

    fn state(&self, state: StateId) -> &StateCell {
        &self.internals().states.as_ref()[state.0]
    }

    fn set_state(&mut self, state: StateId, current: Variant) {
        self.internals_mut().states.as_mut()[state.0].shown = current;
    }

    fn settle_states(&mut self) {
        settle(self.internals_mut().states.as_mut(), L::ANALYSIS.blueprint.parents);
    }

    fn request(&mut self, state: StateId) -> &mut Request {
        &mut self.internals_mut().states.as_mut()[state.0].request
    }

    fn resource<T: Owned<L>>(&self) -> &T {
        self.resource()
    }

    fn resource_mut<T: Owned<L>>(&mut self) -> &mut T {
        self.resource_mut()
    }

    fn events<E: Event<L>>(&self) -> &Events<E, E::Rooms> {
        // SAFETY: The channel is a field of the engine, and is only read.
        unsafe { &*E::channel(core::ptr::from_ref(self).cast_mut().cast()) }
    }

    fn events_mut<E: Event<L>>(&mut self) -> &mut Events<E, E::Rooms> {
        // SAFETY: The channel is a field of the engine, which is borrowed exclusively.
        unsafe { &mut *E::channel(core::ptr::from_mut(self).cast()) }
    }

    fn queue<C: Command<L>>(&self) -> &Queue<C> {
        // SAFETY: The queue is a field of the engine, and is only read.
        unsafe { &*C::queue(core::ptr::from_ref(self).cast_mut().cast()) }
    }

    fn queue_mut<C: Command<L>>(&mut self) -> &mut Queue<C> {
        // SAFETY: The queue is a field of the engine, which is borrowed exclusively.
        unsafe { &mut *C::queue(core::ptr::from_mut(self).cast()) }
    }

    fn submit<C: Command<L>>(&mut self, command: C) -> Result<(), Full<C>> {
        self.push_command(command)
    }

    fn run<'w, F: Signature<P>, P: HostParam<'w, L, HostCall<F, P>>>(
        &'w mut self,
        function: F,
    ) -> F::Output {
        self.run(function)
    }

    fn log(&self) -> &dyn AnyLog {
        &self.internals().log
    }

    fn log_mut(&mut self) -> &mut dyn AnyLog {
        &mut self.internals_mut().log
    }

    fn local(&self, index: usize) -> &dyn Any {
        self.internals().locals.value(index)
    }

    fn local_mut(&mut self, index: usize) -> &mut dyn Any {
        self.internals_mut().locals.value_mut(index)
    }
}

fn clocks_before<L: StoredNames>(phase: PhaseId) -> usize {
    let earlier = L::ANALYSIS.blueprint.phases[..phase.0].iter();
    earlier.filter(|phase| phase.max_steps.is_some() && phase.pace.is_none()).count()
}

#[cfg(feature = "dynamic")]
mod twin {
    use super::{
        Any, AnyLog, Command, Event, Events, FixedClock, Full, HostCall, HostParam, Owned, PhaseId,
        Queue, Request, Signature, StateCell, StateId, Status, Store, StoredNames, Time, Variant,
    };
    use crate::channel::Heap;
    use crate::twin::Twin;

    const SAME: &str = "a twin has the clocks and channels of its loop";

    /// A twin has its loop's slots, systems and cursors, in the same order.
    impl<L: StoredNames> Store for Twin<L> {
        type Loop = L;
        type Rooms<E: Event<L>> = Heap;

        fn status(&self) -> Status {
            self.runner.status
        }

        fn set_status(&mut self, status: Status) {
            self.runner.status = status;
        }

        fn time(&self) -> &Time {
            self.time()
        }

        fn time_mut(&mut self) -> &mut Time {
            self.runner.world.time_mut()
        }

        fn clock(&self, phase: PhaseId) -> FixedClock {
            self.runner.clocks[phase.0].expect(SAME)
        }

        fn set_clock(&mut self, phase: PhaseId, clock: FixedClock) {
            self.runner.clocks[phase.0] = Some(clock);
        }

        fn state(&self, state: StateId) -> &StateCell {
            &self.runner.world.states[state.0]
        }

        fn set_state(&mut self, state: StateId, current: Variant) {
            self.runner.world.states[state.0].shown = current;
        }

        fn settle_states(&mut self) {
            self.runner.world.settle_states(L::ANALYSIS.blueprint.parents);
        }

        fn request(&mut self, state: StateId) -> &mut Request {
            &mut self.runner.world.states[state.0].request
        }

        fn resource<T: Owned<L>>(&self) -> &T {
            self.resource()
        }

        fn resource_mut<T: Owned<L>>(&mut self) -> &mut T {
            self.resource_mut()
        }

        fn events<E: Event<L>>(&self) -> &Events<E> {
            self.runner.world.get::<E, _>().expect(SAME)
        }

        fn events_mut<E: Event<L>>(&mut self) -> &mut Events<E> {
            self.runner.world.get_mut::<E, _>().expect(SAME)
        }

        fn queue<C: Command<L>>(&self) -> &Queue<C> {
            self.runner.world.get::<C, _>().expect(SAME)
        }

        fn queue_mut<C: Command<L>>(&mut self) -> &mut Queue<C> {
            self.runner.world.get_mut::<C, _>().expect(SAME)
        }

        fn submit<C: Command<L>>(&mut self, command: C) -> Result<(), Full<C>> {
            self.runner.world.push_command(command)
        }

        fn run<'w, F: Signature<P>, P: HostParam<'w, L, HostCall<F, P>>>(
            &'w mut self,
            function: F,
        ) -> F::Output {
            self.run(function)
        }

        fn log(&self) -> &dyn AnyLog {
            &self.runner.world.log
        }

        fn log_mut(&mut self) -> &mut dyn AnyLog {
            &mut self.runner.world.log
        }

        fn local(&self, index: usize) -> &dyn Any {
            self.runner.local(index)
        }

        fn local_mut(&mut self, index: usize) -> &mut dyn Any {
            self.runner.local_mut(index)
        }
    }
}
