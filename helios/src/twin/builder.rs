//! Turns a compiled loop's blueprint back into a schedule.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::marker::PhantomData;

use super::{DECLARED, Twin};
use crate::blueprint::{Dialect, Guard, Kind, Mask, NodeKind, Pass, Phase, SlotId, SystemId};
use crate::compiled::{Loop, command_spec, event_spec};
use crate::dynamic::Error;
use crate::dynamic::condition::{Condition, Leaf};
use crate::dynamic::erased::Boxed;
use crate::dynamic::function::{Function, Identity, Need};
use crate::dynamic::mask::TypedMask;
use crate::dynamic::runner::Runner;
use crate::dynamic::schedule::{Fixed, NodeSpec, PaceSpec, PassSpec, PhaseSpec, Schedule};
use crate::dynamic::system::Entry;
use crate::dynamic::world::World;
use crate::param::{Command, Event, Key, Owned, Part, Resource, TrackedState, TypeKey};
use crate::state::State;
use crate::time::{Rate, Time};

/// Takes the loop's types and values, in the order of their slots.
pub struct TwinBuilder<L> {
    world: World,
    keys: Vec<TypeKey>,
    original: PhantomData<L>,
}

impl<L: Loop> Default for TwinBuilder<L> {
    fn default() -> Self {
        Self {
            world: World::new(Dialect::Macro),
            keys: alloc::vec![TypeKey::of::<Time>()],
            original: PhantomData,
        }
    }
}

impl<L: Loop> TwinBuilder<L> {
    pub fn resource<T: Owned<L>>(&mut self, value: T) {
        self.add::<T>(T::KEY, |world, key, _| world.add_resource(key, value));
    }

    pub fn state<S: TrackedState<L> + State>(&mut self, initial: S) {
        self.add::<S>(S::KEY, |world, key, _| world.add_state(key, initial));
    }

    /// `_pick` only names the type, as a field of the tuple of lent values.
    pub fn lent<X, T: ?Sized + Resource<L, X> + 'static>(&mut self, _pick: fn(X) -> *mut T) {
        self.add::<T>(T::KEY, |world, key, kind| match kind {
            Kind::Lent | Kind::LentMut => world.add_lent(key, matches!(kind, Kind::LentMut)),
            _ => panic!("{DECLARED}"),
        });
    }

    pub fn part<T: Part<L>>(&mut self) {
        self.add::<T>(T::KEY, World::add_part);
    }

    pub fn event<E: Event<L>>(&mut self) {
        self.add::<E>(E::KEY, |world, key, _| world.add_event::<E>(key, event_spec::<L, E>()));
    }

    pub fn command<C: Command<L>>(&mut self) {
        self.add::<C>(C::KEY, |world, key, _| world.add_command::<C>(key, command_spec::<L, C>()));
    }

    /// Adds the next slot, which must be the one that `T` has in `L`. The loop's shims cast each
    /// slot's address to its type there, so this check stands behind all of those casts.
    fn add<T: ?Sized + 'static>(
        &mut self,
        in_loop: Key,
        add: impl FnOnce(&mut World, TypeKey, Kind) -> Result<SlotId, Error>,
    ) {
        assert_eq!(in_loop.slot().0, self.keys.len(), "{DECLARED}");
        let slot = L::ANALYSIS.blueprint.slots[self.keys.len()];
        let key = TypeKey { id: TypeId::of::<T>(), name: slot.name };
        add(&mut self.world, key, slot.kind).unwrap_or_else(|error| panic!("{error}"));
        self.keys.push(key);
    }

    /// `rates` has the rate of each fixed phase.
    #[track_caller]
    pub fn finish(mut self, rates: &[Rate]) -> Twin<L> {
        let blueprint = L::ANALYSIS.blueprint;
        // A user's trait can take the place of the other methods, and leave their slots out.
        assert_eq!(self.keys.len(), blueprint.slots.len(), "{DECLARED}");
        let mut schedule = Schedule::new(blueprint.name);
        (schedule.plugins, schedule.no_alloc) = (blueprint.plugins, blueprint.no_alloc);
        schedule.parents = blueprint.parents;
        self.world.settle_states(blueprint.parents);
        self.world.edited_by_managers = crate::compiled::Context::<L>::EDITED_BY_MANAGERS;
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
            blueprint.phases.iter().map(|phase| self.phase(phase, &mut rates)).collect();
        match Runner::new(self.world, schedule) {
            Ok(runner) => Twin { runner, bindings: Vec::with_capacity(16), storage: PhantomData },
            Err(error) => panic!("{error}"),
        }
    }

    fn phase(&self, phase: &Phase<'_>, rates: &mut core::slice::Iter<'_, Rate>) -> PhaseSpec {
        let nodes = (phase.start.0..phase.end.0).filter_map(|node| {
            match L::ANALYSIS.blueprint.nodes[node].kind {
                NodeKind::Pass(pass) => Some(NodeSpec::Pass(self.pass(&pass))),
                NodeKind::Commit(flags) => Some(NodeSpec::Commit(flags)),
                _ => None,
            }
        });
        let mut rate = || *rates.next().expect("each fixed phase has a rate");
        let fixed = phase.max_steps.map(|max_steps| Fixed { rate: rate(), max_steps });
        PhaseSpec {
            name: phase.name,
            filter: self.filter(phase.filter),
            fixed,
            pace: phase.pace.map(|slot| PaceSpec { key: self.keys[slot.0], declare: None }),
            holds: Vec::new(),
            resets: Vec::new(),
            nodes: nodes.collect(),
        }
    }

    fn pass(&self, pass: &Pass<'_>) -> PassSpec {
        let entries = pass.systems().map(|id| {
            let after = L::ANALYSIS.blueprint.systems[id].after.iter();
            let follows = after.map(|earlier| earlier.0 - pass.first.0).collect();
            Entry { follows, ..self.entry(SystemId(id)) }
        });
        let condition = pass.guard.map(|guard| self.condition(guard));
        PassSpec {
            parallel: pass.parallel,
            filter: self.filter(pass.filter),
            condition,
            holds: Vec::new(),
            resets: Vec::new(),
            entries: entries.collect(),
        }
    }

    fn entry(&self, id: SystemId) -> Entry {
        let system = L::ANALYSIS.blueprint.systems[id.0];
        let condition = system.guard.map(|guard| self.condition(guard));
        Entry {
            condition,
            allow: system.allow,
            holds: self.holds(id),
            resets: self.filter(L::CALLS[id.0].resets),
            ..Entry::new(self.function(id))
        }
    }

    fn condition(&self, Guard(terms): Guard<'_>) -> Condition {
        let leaf = |&id: &SystemId| Leaf {
            function: Rc::new(self.function(id)),
            identity: Identity::Listed(id),
            allow: L::ANALYSIS.blueprint.systems[id.0].allow,
            holds: self.holds(id),
            resets: self.filter(L::CALLS[id.0].resets),
        };
        Condition { terms: terms.iter().map(|term| term.map(leaf)).collect() }
    }

    fn holds(&self, id: SystemId) -> Vec<TypeKey> {
        L::ANALYSIS.blueprint.systems[id.0].holds.iter().map(|slot| self.keys[slot.0]).collect()
    }

    fn function(&self, id: SystemId) -> Function {
        let (system, call) = (L::ANALYSIS.blueprint.systems[id.0], L::CALLS[id.0]);
        Function {
            name: system.name,
            path: None,
            identity: Some(Identity::Listed(system.repeats.unwrap_or(id))),
            needs: Need::list(call.needs, &self.keys),
            shim: call.bound,
            value: Boxed::new(Box::new(()) as Box<dyn Any>),
            crosses_threads: call.is_job(),
            // The macro has refused any that is combined.
            can_repeat: false,
        }
    }

    fn mask(&self, mask: Mask) -> TypedMask {
        TypedMask {
            state: self.keys[L::ANALYSIS.blueprint.state_slot(mask.state).0],
            bits: mask.bits,
        }
    }

    fn filter(&self, masks: &[Mask]) -> Vec<TypedMask> {
        masks.iter().map(|&mask| self.mask(mask)).collect()
    }
}
