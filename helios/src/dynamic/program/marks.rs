//! Carries each reader's place in a channel from one program to the next.

use alloc::rc::Rc;
use alloc::vec::Vec;

use crate::channel::Reshape;
use crate::check::Shape;
use crate::dynamic::layout::Layout;
use crate::dynamic::system::Identity;
use crate::dynamic::world::World;
use crate::plan::{Access, Mark, PhaseId, Place, Plan, Scope, SlotId, StepKind, SystemId};

/// What an event's channel must be like, and whose marks it keeps.
pub(in crate::dynamic) struct ChannelPlan {
    pub(in crate::dynamic) slot: SlotId,
    pub(in crate::dynamic) is_written: bool,
    scope: Scope,
    shape: Shape,
    owners: Vec<Owner>,
    /// For a phase event, the lanes of the frame's first two phases.
    next_lanes: [Option<Mark>; 2],
}

/// What tells a mark from the others across an edit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Phase(&'static str),
    /// With the position of the parameter.
    Reader(Reader, usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reader {
    System(Identity),
    /// A condition is one reader in each pass, whichever systems it guards there.
    Condition {
        identity: Identity,
        phase: &'static str,
        pass: usize,
    },
}

impl ChannelPlan {
    pub(super) fn new(plan: &Plan<'_>, layout: &Layout, slot: SlotId) -> Option<Self> {
        let (blueprint, event) = (plan.blueprint, plan.blueprint.event(slot)?);
        let traffic = &plan.analysis.traffic[slot.0];
        let phases = || (0..blueprint.phases.len()).map(PhaseId);
        // Marks are numbered in the order of their owners.
        let owners = if event.hold {
            let readers = blueprint.systems.iter().enumerate().flat_map(|(id, system)| {
                let uses = system.uses.iter().enumerate();
                uses.filter(|(_, used)| used.slot == slot && used.access == Access::Read).map(
                    move |(position, _)| {
                        Owner::Reader(reader(plan, layout, SystemId(id)), position)
                    },
                )
            });
            readers.collect()
        } else {
            let marked = phases().filter(|&phase| plan.phase_mark(slot, phase).is_some());
            marked.map(|phase| Owner::Phase(blueprint.phases[phase.0].name)).collect()
        };
        let lane = |nth| plan.phase_mark(slot, phases().cycle().nth(nth)?);
        Some(Self {
            slot,
            is_written: traffic.writers.first.is_some(),
            scope: event.scope,
            shape: traffic.shape,
            owners,
            next_lanes: [0, 1].map(lane),
        })
    }

    /// Reshapes the channel, whose marks are those of `earlier`.
    pub(in crate::dynamic) fn apply(&self, world: &mut World, earlier: Option<&Self>) {
        let inherit = |owner| earlier?.owners.iter().position(|other| other == owner).map(Mark);
        let marks: Vec<_> = self.owners.iter().map(inherit).collect();
        let lanes = (self.scope == Scope::Phase).then_some(self.next_lanes);
        world.channel(self.slot).reshape(&Reshape { shape: self.shape, lanes, marks: &marks });
    }
}

fn reader(plan: &Plan<'_>, layout: &Layout, id: SystemId) -> Reader {
    let (blueprint, listed) = (plan.blueprint, &layout.systems[id.0]);
    if let (Place::Condition(step), Some(identity)) =
        (blueprint.systems[id.0].place, listed.condition)
        && let StepKind::Pass(pass) = blueprint.steps[step.0].kind
    {
        return Reader::Condition {
            identity,
            phase: blueprint.phase_of(step).name,
            pass: pass.number,
        };
    }
    Reader::System(Identity::Allocation(Rc::as_ptr(&listed.function)))
}
