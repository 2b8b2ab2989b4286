use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use super::mask::TypedMask;
use super::schedule::{Fixed, NodeSpec, PaceSpec, PassSpec, PhaseSpec};
use super::{IntoCondition, IntoSystem};
use crate::blueprint::CommitPoint;
use crate::param::TypeKey;
use crate::state::State;
use crate::state::StateMask;
use crate::time::{Pace, Rate};

/// A phase, written as a chain: add a pass with its state filter, add systems, add a commit point.
#[must_use]
pub struct Phase<O = ()> {
    pub(super) spec: PhaseSpec,
    outcome: super::Invariant<O>,
}

impl<O> Phase<O> {
    /// Starts an empty phase. Phases named `pre`, `main` and `post` must keep that order.
    pub fn new(name: &'static str) -> Self {
        let spec = PhaseSpec {
            name,
            filter: Vec::new(),
            fixed: None,
            pace: None,
            holds: Vec::new(),
            resets: Vec::new(),
            nodes: Vec::new(),
        };
        Self { spec, outcome: PhantomData }
    }

    /// Adds a filter to the whole phase.
    pub fn when(mut self, filter: impl Filter) -> Self {
        filter.add_to(&mut self.spec.filter);
        self
    }

    /// Runs the phase in steps of `1 / hz` seconds, at most `max_steps` of them in a frame.
    pub fn fixed(mut self, hz: u32, max_steps: u32) -> Self {
        self.spec.fixed = Some(Fixed { rate: Rate::Hz(hz), max_steps });
        self
    }

    /// Runs the phase in steps of this length, at most `max_steps` of them in a frame.
    pub fn fixed_step(mut self, step: Duration, max_steps: u32) -> Self {
        self.spec.fixed = Some(Fixed { rate: Rate::Step(step), max_steps });
        self
    }

    /// For a fixed phase: declares its clock as the resource [`Pace<M>`].
    pub fn pace<M: ?Sized + 'static>(mut self) -> Self {
        self.spec.pace = Some(PaceSpec {
            key: TypeKey::of::<Pace<M>>(),
            declare: Some(|world, clock| {
                world.add_resource(TypeKey::of::<Pace<M>>(), Pace::<M>::__new(clock))
            }),
        });
        self
    }

    /// Holds the frame or stream event `E` for every reader in the phase, conditions included.
    pub fn hold<E: 'static>(mut self) -> Self {
        self.spec.holds.push(TypeKey::of::<E>());
        self
    }

    /// Starts every `Local` in the phase again whenever the state enters `states`.
    pub fn reset<S: State>(mut self, states: impl Into<StateMask<S>>) -> Self {
        self.spec.resets.push(states.into().into());
        self
    }

    /// Begins a pass. The filter `()` lets it run in any state.
    pub fn pass(mut self, filter: impl Filter) -> Self {
        let mut pass = PassSpec::default();
        filter.add_to(&mut pass.filter);
        self.spec.nodes.push(NodeSpec::Pass(pass));
        self
    }

    /// Begins a parallel pass, whose systems must be made with [`System::parallel`](super::System::parallel).
    pub fn parallel_pass(self, filter: impl Filter) -> Self {
        self.pass(filter).in_pass(|pass| pass.parallel = true)
    }

    /// Guards the current pass, in place of any earlier condition.
    pub fn pass_if<M>(self, condition: impl IntoCondition<M>) -> Self {
        self.in_pass(|pass| pass.condition = Some(condition.into_condition()))
    }

    /// Holds the frame or stream event `E` for every reader in the current pass, conditions included.
    pub fn pass_hold<E: 'static>(self) -> Self {
        self.in_pass(|pass| pass.holds.push(TypeKey::of::<E>()))
    }

    /// Starts every `Local` in the current pass again whenever the state enters `states`.
    pub fn pass_reset<S: State>(self, states: impl Into<StateMask<S>>) -> Self {
        self.in_pass(|pass| pass.resets.push(states.into().into()))
    }

    /// Adds a system to the current pass. If there is none, it begins one with no filter.
    pub fn system<M>(self, system: impl IntoSystem<O, M>) -> Self {
        self.in_pass(|pass| pass.entries.push(system.into_system().entry))
    }

    /// Ends the current pass with a commit point.
    pub fn commit(mut self, flags: CommitPoint) -> Self {
        self.spec.nodes.push(NodeSpec::Commit(flags));
        self
    }

    fn in_pass(mut self, change: impl FnOnce(&mut PassSpec)) -> Self {
        let Some(NodeSpec::Pass(pass)) = self.spec.nodes.last_mut() else {
            return self.pass(()).in_pass(change);
        };
        change(pass);
        self
    }
}

impl<O> fmt::Debug for Phase<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Phase").field(&self.spec.name).finish()
    }
}

/// A state, a [`StateMask`], a pair of filters that must both hold, or `()` for none.
pub trait Filter {
    #[doc(hidden)]
    fn add_to(self, masks: &mut Vec<TypedMask>);
}

impl Filter for () {
    fn add_to(self, _: &mut Vec<TypedMask>) {}
}

impl<S: State> Filter for S {
    fn add_to(self, masks: &mut Vec<TypedMask>) {
        StateMask::from(self).add_to(masks);
    }
}

impl<S: State> Filter for StateMask<S> {
    fn add_to(self, masks: &mut Vec<TypedMask>) {
        masks.push(self.into());
    }
}

impl<A: Filter, B: Filter> Filter for (A, B) {
    fn add_to(self, masks: &mut Vec<TypedMask>) {
        self.0.add_to(masks);
        self.1.add_to(masks);
    }
}
