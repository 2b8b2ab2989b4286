//! What `#[dynamic(Twin)]` generates calls to: a `gameloop!` rebuilt from its plan at run time.
//!
//! A twin has its loop's slots and systems, in the loop's order. It calls the systems through the
//! macro's own shims, so lent values may borrow. Everything else is done as for the builder: types
//! are looked up in a map, and the whole is checked again.
#![allow(unsafe_code)]

mod builder;

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::time::Duration;

pub use builder::TwinBuilder;

use crate::binding::{Address, Arguments, Binding};
use crate::blueprint::Kind;
use crate::channel::{ChannelStats, Full, Refused, Stats};
use crate::compiled::{
    ExternCommand, ExternEvent, Loop, Resources, Stores, UsesOf, refuse_aliases,
};
use crate::dynamic::runner::Runner;
use crate::dynamic::world::World;
use crate::frame::{ByType, Decision};
use crate::param::{HostCall, HostParam, NothingLent, Owned, Param, TrackedState};
use crate::state::State;
use crate::system::Signature;
use crate::time::Time;

pub struct Twin<L: Loop> {
    pub(crate) runner: Runner,
    /// Scratch for `run`.
    bindings: Vec<Binding>,
    storage: PhantomData<L::Storage>,
}

// SAFETY: It holds what `L::Storage` does, functions without captures, and reference counts that
// never leave it and that no `&self` method touches.
unsafe impl<L: Loop<Storage: Send>> Send for Twin<L> {}
// SAFETY: Its `&self` methods only read what `L::Storage` would hold, and touch no reference count.
unsafe impl<L: Loop<Storage: Sync>> Sync for Twin<L> {}

const DECLARED: &str = "the twin has every type of its loop";

impl<L: Loop> Twin<L> {
    /// # Safety
    ///
    /// As for `Engine::start`.
    #[track_caller]
    pub unsafe fn start<X: Pointers, O>(&mut self, lent: X, ok: O) -> O {
        self.lend(lent);
        // SAFETY: The caller passes the entries' own `X` and `O`, and keeps the lent values borrowed.
        unsafe { self.runner.start(ok) }
    }

    /// # Safety
    ///
    /// As for `Engine::start`.
    #[track_caller]
    pub unsafe fn update<X: Pointers, O>(&mut self, delta: Duration, lent: X, ok: O) -> O {
        self.lend(lent);
        // SAFETY: The caller passes the entries' own `X` and `O`, and keeps the lent values borrowed.
        unsafe { self.runner.update(delta, ok) }
    }

    /// # Safety
    ///
    /// As for `Engine::start`.
    pub unsafe fn shutdown<X: Pointers, O>(&mut self, lent: X, ok: O) -> O {
        self.lend(lent);
        // SAFETY: The caller passes the entries' own `X` and `O`, and keeps the lent values borrowed.
        unsafe { self.runner.shutdown(ok) }
    }

    fn lend(&mut self, lent: impl Pointers) {
        let World { slots, addresses, .. } = &mut self.runner.world;
        let mut places = slots
            .iter()
            .zip(addresses)
            .filter(|(slot, _)| matches!(slot.kind, Kind::Lent | Kind::LentMut));
        lent.each(&mut |LentAddress(address)| *places.next().expect(DECLARED).1 = address);
    }

    pub fn resource<T: Owned<L>>(&self) -> &T {
        self.runner.world.try_resource().expect(DECLARED)
    }

    pub fn resource_mut<T: Owned<L>>(&mut self) -> &mut T {
        self.runner.world.try_resource_mut().expect(DECLARED)
    }

    pub fn time(&self) -> &Time {
        self.runner.world.time()
    }

    pub fn run<'w, F: Signature<P>, P: HostParam<'w, L, HostCall<F, P>>>(
        &'w mut self,
        function: F,
    ) -> F::Output {
        const { refuse_aliases::<L, P>() };
        let world = &mut self.runner.world;
        let uses = UsesOf::<L, NothingLent, (), P>::SUMMARY.uses;
        self.bindings.clear();
        self.bindings.extend(uses.iter().map(|used| Binding::to(used.slot)));
        let edited =
            const { P::NEEDS.editing() }.map(|store| (store, world.addresses[store.slot.0]));
        let mut arguments = Arguments::new(world.sources(core::ptr::null_mut()));
        arguments.begin_call(&self.bindings, Decision::First);
        // SAFETY:
        // - Each binding's slot holds the type that it has in `L`, as `TwinBuilder` has checked.
        // - The world is borrowed exclusively for `'w`, and the parameters borrow only from it.
        // - `refuse_aliases` has made sure that they do not alias.
        let call = || function.call(unsafe { <P as Param<L, NothingLent>>::fetch(&mut arguments) });
        match edited {
            // SAFETY: The slot has the address of the store, and a function that edits keeps no parameter.
            Some((store, address)) => unsafe { store.directly(address.get(), call) },
            None => call(),
        }
    }

    pub fn state<S: TrackedState<L> + State>(&self) -> S {
        *self.runner.world.states[S::ID.0].shown.value()
    }

    pub fn set_state<S: TrackedState<L> + State>(&mut self, state: S) {
        self.runner.world.try_set_state(state).map_err(drop).expect(DECLARED);
    }

    pub fn send<E: ExternEvent<L>>(&mut self, event: E) -> Result<(), Full<E>> {
        self.runner.world.try_send(event).map_err(Refused::into_inner).map_err(Full)
    }

    pub fn events<E: ExternEvent<L>>(&self) -> &[E] {
        self.runner.world.try_events().expect(DECLARED)
    }

    pub fn submit<C: ExternCommand<L>>(&mut self, command: C) -> Result<(), Full<C>> {
        self.runner.world.try_submit(command).map_err(Refused::into_inner).map_err(Full)
    }

    pub fn stats<const N: usize>(&self) -> Stats<[ChannelStats; N]> {
        let mut stats = self.runner.world.stats();
        Stats(core::array::from_fn(|_| stats.next().expect(DECLARED)))
    }
}

impl<L: Loop> Resources<L> for Twin<L> {
    fn get<T: Owned<L>>(&self) -> &T {
        self.resource()
    }
}

impl<L: Loop> Stores<L> for Twin<L> {
    fn find<W: Owned<L>>(&mut self) -> Option<&mut W> {
        Some(self.resource_mut())
    }
}

pub struct LentAddress(Address);

/// The lent values of a `gameloop!`: nested pairs of pointers.
pub trait Pointers {
    fn each(self, lend: &mut impl FnMut(LentAddress));
}

impl Pointers for () {
    fn each(self, _: &mut impl FnMut(LentAddress)) {}
}

impl<T: ?Sized, Rest: Pointers> Pointers for (*mut T, Rest) {
    fn each(self, lend: &mut impl FnMut(LentAddress)) {
        lend(LentAddress(Address::of(self.0)));
        self.1.each(lend);
    }
}
