//! Carries each reader's place in a channel from one program to the next.

use alloc::rc::Rc;
use alloc::vec::Vec;

use crate::analysis::Analysis;
use crate::blueprint::{Access, CursorId, NodeKind, PhaseId, Place, Scope, SlotId, SystemId};
use crate::channel::Shape;
use crate::channel::{Lane, Reshape};
use crate::dynamic::layout::Layout;
use crate::dynamic::system::Identity;
use crate::dynamic::world::World;

/// What an event's channel must be like, and whose cursors it keeps.
pub(in crate::dynamic) struct ChannelPlan {
    pub(in crate::dynamic) slot: SlotId,
    pub(in crate::dynamic) is_written: bool,
    scope: Scope,
    shape: Shape,
    owners: Vec<Owner>,
    /// For a phase event, the lanes of the frame's first two phases.
    next_lanes: [Option<Lane>; 2],
}

/// What tells a cursor from the others across an edit.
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
    pub(super) fn new(analysis: &Analysis<'_>, layout: &Layout, slot: SlotId) -> Option<Self> {
        let (blueprint, event) = (analysis.blueprint, analysis.blueprint.event(slot)?);
        let traffic = &analysis.slots[slot.0];
        let phases = || (0..blueprint.phases.len()).map(PhaseId);
        // Cursors are numbered in the order of their owners.
        let owners = if event.hold {
            let readers = blueprint.systems.iter().enumerate().flat_map(|(id, system)| {
                let uses = system.uses.iter().enumerate();
                uses.filter(|(_, used)| used.slot == slot && used.access == Access::Read).map(
                    move |(position, _)| {
                        Owner::Reader(reader(analysis, layout, SystemId(id)), position)
                    },
                )
            });
            readers.collect()
        } else {
            let marked = phases().filter(|&phase| analysis.phase_cursor(slot, phase).is_some());
            marked.map(|phase| Owner::Phase(blueprint.phases[phase.0].name)).collect()
        };
        let lane = |nth| analysis.lane(slot, PhaseId(0), nth);
        Some(Self {
            slot,
            is_written: traffic.writers.first.is_some(),
            scope: event.scope,
            shape: traffic.shape,
            owners,
            next_lanes: [0, 1].map(lane),
        })
    }

    /// Reshapes the channel, whose cursors are those of `earlier`.
    pub(in crate::dynamic) fn apply(&self, world: &mut World, earlier: Option<&Self>) {
        let inherit = |owner| earlier?.owners.iter().position(|other| other == owner).map(CursorId);
        let cursors: Vec<_> = self.owners.iter().map(inherit).collect();
        let lanes = (self.scope == Scope::Phase).then_some(self.next_lanes);
        world.channel(self.slot).reshape(&Reshape { shape: self.shape, lanes, cursors: &cursors });
    }
}

fn reader(analysis: &Analysis<'_>, layout: &Layout, id: SystemId) -> Reader {
    let (blueprint, listed) = (analysis.blueprint, &layout.systems[id.0]);
    if let (Place::Condition(node), Some(identity)) =
        (blueprint.systems[id.0].place, listed.condition)
        && let NodeKind::Pass(pass) = blueprint.nodes[node.0].kind
    {
        return Reader::Condition {
            identity,
            phase: blueprint.phase_of(node).name,
            pass: pass.number,
        };
    }
    Reader::System(Identity::Allocation(Rc::as_ptr(&listed.function)))
}
