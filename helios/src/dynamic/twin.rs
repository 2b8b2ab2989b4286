//! What `#[dynamic(Twin)]` generates calls to: a `gameloop!` rebuilt from its plan at run time.
//!
//! It boxes the macro's own shims, so lent values may borrow. Everything else is done as for the
//! builder: types are looked up in the map, passes are put in order, and the whole is checked again.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::marker::PhantomData;
use core::time::Duration;

use super::arguments::{Address, Arguments, Binding};
use super::builder::Schedule;
use super::function::{Function, TypeKey};
use super::phase::{Fixed, PassSpec, PhaseSpec, StepSpec, TypedMask};
use super::runner::Runner;
use super::system::{Condition, Entry, Identity};
use super::world::{Boxed, World};
use super::{Error, Refused};
use crate::plan::{Guard, Kind, Mask, Pass, Phase, Place, SlotId, StepId, StepKind, SystemId};
use crate::support::{
    ExternCommand, ExternEvent, HostParam, Loop, Owned, TrackedState, refuse_aliases,
};
use crate::system::{Outcome, Signature};
use crate::{ChannelStats, Full, State, Stats, Time};

/// An entry of a pass as it was written, which the plan no longer shows.
pub struct Written {
    pub system: SystemId,
    pub labels: &'static [&'static str],
    pub before: &'static [&'static str],
    pub after: &'static [&'static str],
}

/// Takes the loop's types and values, in the order of their slots.
pub struct TwinBuilder<L> {
    world: World,
    keys: Vec<TypeKey>,
    original: PhantomData<L>,
}

impl<L: Loop> Default for TwinBuilder<L> {
    fn default() -> Self {
        Self {
            world: World::new(),
            keys: alloc::vec![TypeKey::of::<Time>()],
            original: PhantomData,
        }
    }
}

impl<L: Loop> TwinBuilder<L> {
    pub fn resource<T: 'static>(&mut self, value: T) {
        self.add::<T>(|world, key, _| world.add_resource(key, value));
    }

    pub fn state<S: State>(&mut self, initial: S) {
        self.add::<S>(|world, key, _| world.add_state(key, initial));
    }

    /// `_pick` only names the type.
    pub fn lent<X, T: ?Sized + 'static>(&mut self, _pick: fn(X) -> *mut T) {
        self.add::<T>(|world, key, kind| world.add_lent(key, matches!(kind, Kind::LentMut)));
    }

    pub fn channel<T: 'static>(&mut self) {
        self.add::<T>(|world, key, kind| match kind {
            Kind::Event(spec) => world.add_event::<T>(key, spec),
            Kind::Command(spec) => world.add_command::<T>(key, spec),
            _ => unreachable!(),
        });
    }

    fn add<T: ?Sized + 'static>(
        &mut self,
        add: impl FnOnce(&mut World, TypeKey, Kind) -> Result<SlotId, Error>,
    ) {
        let slot = L::PLAN.blueprint.slots[self.keys.len()];
        let key = TypeKey { id: TypeId::of::<T>(), name: slot.name };
        add(&mut self.world, key, slot.kind).unwrap_or_else(|error| panic!("{error}"));
        self.keys.push(key);
    }

    /// # Safety
    ///
    /// Each slot was given its own type. `rates` has the `hz` of each fixed phase.
    #[track_caller]
    pub unsafe fn finish(self, written: &[Written], rates: &[u32]) -> Twin<L> {
        let blueprint = L::PLAN.blueprint;
        let mut schedule = Schedule::new(blueprint.name);
        let outside = blueprint
            .systems
            .iter()
            .enumerate()
            .filter(|(_, system)| system.place.pass().is_none());
        schedule.outside =
            outside.map(|(id, system)| (system.place, self.entry(SystemId(id)))).collect();
        schedule.hooks =
            blueprint.hooks.iter().map(|hook| (hook.edge, self.mask(hook.mask))).collect();
        let mut rates = rates.iter();
        schedule.phases =
            blueprint.phases.iter().map(|phase| self.phase(phase, written, &mut rates)).collect();
        match Runner::new(self.world, schedule) {
            Ok(runner) => Twin {
                runner,
                keys: self.keys,
                bindings: Vec::with_capacity(16),
                storage: PhantomData,
            },
            Err(error) => panic!("{error}"),
        }
    }

    fn phase(
        &self,
        phase: &Phase<'_>,
        written: &[Written],
        rates: &mut core::slice::Iter<'_, u32>,
    ) -> PhaseSpec {
        let steps = (phase.start.0..phase.end.0).filter_map(|step| {
            match L::PLAN.blueprint.steps[step].kind {
                StepKind::Pass(pass) => {
                    Some(StepSpec::Pass(self.pass(&pass, StepId(step), written)))
                }
                StepKind::Commit(flags) => Some(StepSpec::Commit(flags)),
                _ => None,
            }
        });
        let fixed =
            phase.max_steps.and_then(|max_steps| Some(Fixed { hz: *rates.next()?, max_steps }));
        PhaseSpec {
            name: phase.name,
            filter: self.filter(phase.filter),
            fixed,
            steps: steps.collect(),
        }
    }

    fn pass(&self, pass: &Pass<'_>, step: StepId, written: &[Written]) -> PassSpec {
        let systems = L::PLAN.blueprint.systems;
        let members =
            written.iter().filter(|entry| systems[entry.system.0].place == Place::Pass(step));
        let entries = members.map(|&Written { system, labels, before, after }| Entry {
            labels: labels.to_vec(),
            before: before.to_vec(),
            after: after.to_vec(),
            ..self.entry(system)
        });
        let condition = pass.guard.map(|guard| self.condition(guard));
        PassSpec {
            parallel: pass.parallel,
            filter: self.filter(pass.filter),
            condition,
            entries: entries.collect(),
        }
    }

    fn entry(&self, id: SystemId) -> Entry {
        let system = L::PLAN.blueprint.systems[id.0];
        let condition = system.guard.map(|guard| self.condition(guard));
        Entry { condition, allow: system.allow, ..Entry::new(self.function(id)) }
    }

    fn condition(&self, Guard { condition, expects }: Guard) -> Condition {
        let (function, allow) =
            (Rc::new(self.function(condition)), L::PLAN.blueprint.systems[condition.0].allow);
        Condition { function, identity: Identity::Listed(condition), expects, allow }
    }

    fn function(&self, id: SystemId) -> Function {
        let (system, call) = (L::PLAN.blueprint.systems[id.0], L::CALLS[id.0]);
        Function {
            name: system.name,
            needs: system.uses.iter().map(|used| (self.keys[used.slot.0], used.access)).collect(),
            shim: call.bound(),
            value: Boxed::new(Box::new(()) as Box<dyn Any>),
            crosses_threads: call.is_job(),
        }
    }

    fn mask(&self, mask: Mask) -> TypedMask {
        TypedMask { state: self.keys[L::PLAN.blueprint.state_slot(mask.state).0], bits: mask.bits }
    }

    fn filter(&self, masks: &[Mask]) -> Vec<TypedMask> {
        masks.iter().map(|&mask| self.mask(mask)).collect()
    }
}

pub struct Twin<L: Loop> {
    runner: Runner,
    /// By slot of `L`.
    keys: Vec<TypeKey>,
    /// Scratch for `run`.
    bindings: Vec<Binding>,
    storage: PhantomData<L::Storage>,
}

// SAFETY: It holds what `L::Storage` does, functions without captures, and reference counts that
// never leave it and that no `&self` method touches.
unsafe impl<L: Loop<Storage: Send>> Send for Twin<L> {}
// SAFETY: As above.
unsafe impl<L: Loop<Storage: Sync>> Sync for Twin<L> {}

const DECLARED: &str = "the twin has every type of its loop";

impl<L: Loop> Twin<L> {
    /// # Safety
    ///
    /// As for `Engine::start`.
    #[track_caller]
    pub unsafe fn start<X: Pointers, O: Outcome>(&mut self, lent: X) -> O {
        self.lend(lent);
        // SAFETY: By the contract.
        unsafe { self.runner.start() }
    }

    /// # Safety
    ///
    /// As for `Engine::start`.
    #[track_caller]
    pub unsafe fn update<X: Pointers, O: Outcome>(&mut self, delta: Duration, lent: X) -> O {
        self.lend(lent);
        // SAFETY: By the contract.
        unsafe { self.runner.update(delta) }
    }

    fn lend(&mut self, lent: impl Pointers) {
        let World { slots, addresses, .. } = &mut self.runner.world;
        let mut places = slots
            .iter()
            .zip(addresses)
            .filter(|(slot, _)| matches!(slot.kind, Kind::Lent | Kind::LentMut));
        lent.each(&mut |LentAddress(address)| *places.next().expect(DECLARED).1 = address);
    }

    pub fn resource<T: Owned<L> + 'static>(&self) -> &T {
        self.runner.world.resource().expect(DECLARED)
    }

    pub fn resource_mut<T: Owned<L> + 'static>(&mut self) -> &mut T {
        self.runner.world.resource_mut().expect(DECLARED)
    }

    pub fn time(&self) -> &Time {
        self.runner.world.time()
    }

    pub fn run<'w, F: Signature<P>, P: HostParam<'w, L>>(&'w mut self, function: F) -> F::Output {
        const { refuse_aliases::<L, P>() };
        let world = &mut self.runner.world;
        let slots =
            P::USES.iter().map(|used| world.find(self.keys[used.slot.0].id).expect(DECLARED).0);
        self.bindings.clear();
        self.bindings.extend(slots.map(Binding::to));
        let mut arguments = Arguments::new(world.sources(core::ptr::null_mut()), &self.bindings);
        // SAFETY: The world is borrowed exclusively for `'w`, and the parameters are borrows of
        // what it owns, which do not alias.
        function.call(unsafe { P::bind(&mut arguments) })
    }

    pub fn state<S: TrackedState<L> + State>(&self) -> S {
        self.runner.world.state().expect(DECLARED)
    }

    pub fn set_state<S: TrackedState<L> + State>(&mut self, state: S) {
        self.runner.world.next_state().expect(DECLARED).set(state);
    }

    pub fn send<E: ExternEvent<L>>(&mut self, event: E) -> Result<(), Full<E>> {
        self.runner.world.send(event).map_err(Refused::into_inner).map_err(Full)
    }

    pub fn events<E: ExternEvent<L>>(&self) -> &[E] {
        self.runner.world.events().expect(DECLARED)
    }

    pub fn submit<C: ExternCommand<L>>(&mut self, command: C) -> Result<(), Full<C>> {
        self.runner.world.submit(command).map_err(Refused::into_inner).map_err(Full)
    }

    pub fn stats<const N: usize>(&self) -> Stats<[ChannelStats; N]> {
        let mut stats = self.runner.world.stats();
        Stats(core::array::from_fn(|_| stats.next().expect(DECLARED)))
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
