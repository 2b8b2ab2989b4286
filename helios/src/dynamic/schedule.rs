//! A loop's systems and phases as they were written, which is what an edit changes.

use alloc::vec::Vec;

use super::Condition;
use super::Error;
use super::mask::TypedMask;
use super::system::Entry;
use super::world::World;
use crate::blueprint::CommitPoint;
use crate::blueprint::{Edge, Place, Plugins, SlotId};
use crate::param::TypeKey;
use crate::time::{FixedClock, Rate};

/// All that is declared besides the types.
#[derive(Clone)]
pub(crate) struct Schedule {
    pub(crate) name: &'static str,
    /// The systems outside passes, in written order.
    pub(crate) outside: Vec<(Place, Entry)>,
    pub(crate) hooks: Vec<(Edge, TypedMask)>,
    pub(crate) phases: Vec<PhaseSpec>,
    /// The events that are kept to some states, which may be declared after them.
    pub(crate) within: Vec<(SlotId, TypedMask)>,
    /// Those of a twin. It is never edited, so the numbers in them stay right.
    pub(crate) plugins: Plugins<'static>,
    /// It is the twin of a `#[no_alloc]` loop, and must keep that loop's limits.
    pub(crate) no_alloc: bool,
    /// The blueprint's table of that name. Only a twin has sub-states.
    pub(crate) parents: &'static [Option<crate::blueprint::Mask>],
}

impl Schedule {
    pub(crate) fn new(name: &'static str) -> Self {
        Self {
            name,
            outside: Vec::new(),
            hooks: Vec::new(),
            phases: Vec::new(),
            within: Vec::new(),
            plugins: Plugins::NONE,
            no_alloc: false,
            parents: &[],
        }
    }
}

#[derive(Clone)]
pub(crate) struct PhaseSpec {
    pub(crate) name: &'static str,
    pub(crate) filter: Vec<TypedMask>,
    pub(crate) fixed: Option<Fixed>,
    pub(crate) pace: Option<PaceSpec>,
    pub(crate) holds: Vec<TypeKey>,
    pub(crate) resets: Vec<TypedMask>,
    pub(crate) nodes: Vec<NodeSpec>,
}

#[derive(Clone, Copy)]
pub(crate) struct Fixed {
    pub(crate) rate: Rate,
    pub(crate) max_steps: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct PaceSpec {
    pub(crate) key: TypeKey,
    /// Adds the resource, as the phase joins a loop. A twin has it already.
    pub(crate) declare: Option<DeclarePace>,
}

type DeclarePace = fn(&mut World, FixedClock) -> Result<SlotId, Error>;

#[derive(Clone)]
pub(crate) enum NodeSpec {
    Pass(PassSpec),
    Commit(CommitPoint),
}

#[derive(Clone, Default)]
pub(crate) struct PassSpec {
    pub(crate) parallel: bool,
    pub(crate) filter: Vec<TypedMask>,
    pub(crate) condition: Option<Condition>,
    pub(crate) holds: Vec<TypeKey>,
    pub(crate) resets: Vec<TypedMask>,
    pub(crate) entries: Vec<Entry>,
}

/// Every pass of a frame, in order.
pub(crate) fn all_passes(phases: &[PhaseSpec]) -> Vec<&PassSpec> {
    phases.iter().flat_map(PhaseSpec::passes).collect()
}

impl PhaseSpec {
    pub(crate) fn passes(&self) -> impl Iterator<Item = &PassSpec> {
        self.nodes.iter().filter_map(|node| match node {
            NodeSpec::Pass(pass) => Some(pass),
            NodeSpec::Commit(_) => None,
        })
    }

    pub(crate) fn passes_mut(&mut self) -> impl Iterator<Item = &mut PassSpec> {
        self.nodes.iter_mut().filter_map(|node| match node {
            NodeSpec::Pass(pass) => Some(pass),
            NodeSpec::Commit(_) => None,
        })
    }
}
