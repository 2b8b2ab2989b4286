//! A plan as data: views that each pair the plan with a position in it.

mod channel;
mod system;

use core::fmt;

pub use channel::{Channel, ChannelKind};
pub use system::{Access, Parameter, Place, System};

use super::Plan;
use crate::blueprint::{self, CommitPoint, Guard, Kind, NodeId, NodeKind, SlotId, SystemId, Term};

impl<'a> Plan<'a> {
    /// The name of the loop.
    pub fn name(&self) -> &'static str {
        self.analysis.blueprint.name
    }

    /// The phases, in the order in which they run.
    pub fn phases(&self) -> impl Iterator<Item = Phase<'a>> + Clone + use<'a> {
        let plan = *self;
        plan.analysis.blueprint.phases.iter().map(move |phase| Phase { plan, phase })
    }

    /// Every listing of a function, inside the passes and outside.
    pub fn systems(&self) -> impl Iterator<Item = System<'a>> + Clone + use<'a> {
        self.views((0..self.analysis.blueprint.systems.len()).map(SystemId))
    }

    /// The events and then the commands, each in declared order.
    pub fn channels(&self) -> impl Iterator<Item = Channel<'a>> + Clone + use<'a> {
        let plan = *self;
        let all = (0..plan.analysis.blueprint.slots.len())
            .filter_map(move |slot| plan.channel(SlotId(slot)));
        let is_command = |channel: &Channel<'_>| channel.kind() == ChannelKind::Command;
        all.clone().filter(move |channel| !is_command(channel)).chain(all.filter(is_command))
    }

    /// The name of each sub-state, with the mask of its parent within which it exists.
    pub fn sub_states(&self) -> impl Iterator<Item = (&'static str, Mask)> + Clone + use<'a> {
        let (plan, blueprint) = (*self, self.analysis.blueprint);
        blueprint.parents.iter().enumerate().filter_map(move |(state, parent)| {
            let slot = blueprint.state_slot(blueprint::StateId(state));
            Some((blueprint.slots[slot.0].name, plan.mask_view((*parent)?)))
        })
    }

    fn channel(self, slot: SlotId) -> Option<Channel<'a>> {
        let (kind, capacity, is_external) = match self.analysis.blueprint.slots[slot.0].kind {
            Kind::Event(event) => (event.scope.into(), event.capacity, event.external),
            Kind::Command(command) => (ChannelKind::Command, command.capacity, command.external),
            _ => return None,
        };
        Some(Channel { plan: self, slot, kind, capacity, is_external })
    }

    fn views<I: Iterator<Item = SystemId> + Clone>(
        self,
        ids: I,
    ) -> impl Iterator<Item = System<'a>> + Clone {
        ids.map(move |id| System { plan: self, id })
    }

    fn masks(self, masks: &'a [blueprint::Mask]) -> impl Iterator<Item = Mask> + Clone {
        masks.iter().map(move |&mask| self.mask_view(mask))
    }

    fn mask_view(self, mask: blueprint::Mask) -> Mask {
        let slot = self.analysis.blueprint.slots[self.analysis.blueprint.state_slot(mask.state).0];
        let Kind::State(state) = slot.kind else { unreachable!() };
        Mask { state: slot.name, variants: state.variants, bits: mask.bits }
    }

    fn conditions(self, guard: Option<Guard<'a>>) -> impl Iterator<Item = System<'a>> + Clone {
        let terms = guard.map_or(&[][..], |Guard(terms)| terms).iter();
        self.views(
            terms.filter_map(|term| if let Term::Condition(id) = term { Some(*id) } else { None }),
        )
    }

    fn node(self, id: NodeId) -> Option<Node<'a>> {
        let blueprint = self.analysis.blueprint;
        let node = &blueprint.nodes[id.0];
        match &node.kind {
            NodeKind::Pass(pass) => Some(Node::Pass(Pass {
                phase: Phase { plan: self, phase: &blueprint.phases[node.phase.0] },
                node: id,
                line: pass,
            })),
            NodeKind::Commit(flags) => Some(Node::Commit(*flags)),
            _ => None,
        }
    }
}

/// One phase of a [`Plan`].
#[derive(Clone, Copy)]
pub struct Phase<'a> {
    plan: Plan<'a>,
    phase: &'a blueprint::Phase<'a>,
}

impl<'a> Phase<'a> {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.phase.name
    }

    /// The masks that must all hold for it to run.
    pub fn filter(&self) -> impl Iterator<Item = Mask> + Clone + use<'a> {
        self.plan.masks(self.phase.filter)
    }

    /// If it is fixed, the most steps that it takes in a frame.
    pub fn max_steps(&self) -> Option<u32> {
        self.phase.max_steps
    }

    /// The type of its `Pace`, if it has one.
    pub fn pace(&self) -> Option<&'static str> {
        self.phase.pace.map(|slot| self.plan.analysis.blueprint.slots[slot.0].name)
    }

    /// Its passes and commit points, in order.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        let plan = self.plan;
        (self.phase.start.0..self.phase.end.0).filter_map(move |node| plan.node(NodeId(node)))
    }

    /// Its passes, in order.
    pub fn passes(&self) -> impl Iterator<Item = Pass<'a>> + Clone + use<'a> {
        self.nodes().filter_map(|node| if let Node::Pass(pass) = node { Some(pass) } else { None })
    }
}

/// A part of a [`Phase`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "it is `Copy`, and needs no allocator")]
pub enum Node<'a> {
    /// A pass.
    Pass(Pass<'a>),
    /// A commit point, with its flags.
    Commit(CommitPoint),
}

/// One pass of a [`Phase`].
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    phase: Phase<'a>,
    node: NodeId,
    line: &'a blueprint::Pass<'a>,
}

impl<'a> Pass<'a> {
    /// The phase that it is in.
    pub fn phase(&self) -> Phase<'a> {
        self.phase
    }

    /// Its number within its phase, from 1.
    pub fn number(&self) -> usize {
        self.line.number
    }

    /// Whether it is a `parallel pass`.
    pub fn is_parallel(&self) -> bool {
        self.line.parallel
    }

    /// The masks that must all hold for it to run, beside those of its phase.
    pub fn filter(&self) -> impl Iterator<Item = Mask> + Clone + use<'a> {
        self.phase.plan.masks(self.line.filter)
    }

    /// The conditions that its `if` names.
    pub fn conditions(&self) -> impl Iterator<Item = System<'a>> + Clone + use<'a> {
        self.phase.plan.conditions(self.line.guard)
    }

    /// Its systems, in the order in which they run.
    pub fn systems(&self) -> impl Iterator<Item = System<'a>> + Clone + use<'a> {
        self.phase.plan.views(self.line.systems().map(SystemId))
    }
}

/// Some variants of one state.
#[derive(Clone, Copy)]
pub struct Mask {
    state: &'static str,
    variants: &'static [&'static str],
    bits: u64,
}

impl Mask {
    /// The state's type.
    pub fn state(&self) -> &'static str {
        self.state
    }

    /// The names of the variants that it has.
    pub fn variants(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        let (bits, all) = (self.bits, self.variants.iter().enumerate());
        all.filter_map(move |(bit, name)| (bits >> bit & 1 == 1).then_some(*name))
    }
}

/// Each prints as its line of the plan does.
macro_rules! debug {
    ($($view:ident: |$this:ident| $words:expr,)*) => {$(
        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $this = self;
                fmt::Display::fmt(&$words, f)
            }
        }
    )*};
}

debug! {
    Phase: |this| this.plan.phase_heading(this.phase),
    Pass: |this| this.phase.plan.pass_heading(this.node, this.line),
    System: |this| this.plan.listing(this.id),
    Channel: |this| this.plan.declaration(this.slot),
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.state)?;
        f.debug_set().entries(self.variants()).finish()
    }
}
