//! A loop's systems and phases as they were written, which is what an edit changes.

use alloc::vec::Vec;

use super::function::TypeKey;
use super::system::{Condition, Entry};
use crate::plan::{Edge, Place};
use crate::{CommitPoint, State, StateMask};

/// All that is declared besides the types.
#[derive(Clone)]
pub(super) struct Schedule {
    pub(super) name: &'static str,
    /// The systems outside passes, in written order.
    pub(super) outside: Vec<(Place, Entry)>,
    pub(super) hooks: Vec<(Edge, TypedMask)>,
    pub(super) phases: Vec<PhaseSpec>,
}

impl Schedule {
    pub(super) fn new(name: &'static str) -> Self {
        Self { name, outside: Vec::new(), hooks: Vec::new(), phases: Vec::new() }
    }
}

/// Some variants of the state with this type.
#[derive(Clone, Copy)]
pub struct TypedMask {
    pub(super) state: TypeKey,
    pub(super) bits: u64,
}

impl<S: State> From<StateMask<S>> for TypedMask {
    fn from(mask: StateMask<S>) -> Self {
        Self { state: TypeKey::of::<S>(), bits: mask.bits() }
    }
}

#[derive(Clone)]
pub(super) struct PhaseSpec {
    pub(super) name: &'static str,
    pub(super) filter: Vec<TypedMask>,
    pub(super) fixed: Option<Fixed>,
    pub(super) steps: Vec<StepSpec>,
}

#[derive(Clone, Copy)]
pub(super) struct Fixed {
    pub(super) hz: u32,
    pub(super) max_steps: u32,
}

#[derive(Clone)]
pub(super) enum StepSpec {
    Pass(PassSpec),
    Commit(CommitPoint),
}

#[derive(Clone, Default)]
pub(super) struct PassSpec {
    pub(super) parallel: bool,
    pub(super) filter: Vec<TypedMask>,
    pub(super) condition: Option<Condition>,
    pub(super) entries: Vec<Entry>,
}

/// Every pass of a frame, in order.
pub(super) fn all_passes(phases: &[PhaseSpec]) -> Vec<&PassSpec> {
    phases.iter().flat_map(PhaseSpec::passes).collect()
}

impl PhaseSpec {
    pub(super) fn passes(&self) -> impl Iterator<Item = &PassSpec> {
        self.steps.iter().filter_map(|step| match step {
            StepSpec::Pass(pass) => Some(pass),
            StepSpec::Commit(_) => None,
        })
    }

    pub(super) fn passes_mut(&mut self) -> impl Iterator<Item = &mut PassSpec> {
        self.steps.iter_mut().filter_map(|step| match step {
            StepSpec::Pass(pass) => Some(pass),
            StepSpec::Commit(_) => None,
        })
    }
}
