//! Carries each reader's place in a channel from one program to the next.

use alloc::rc::Rc;
use alloc::vec::Vec;

use crate::analysis::Analysis;
use crate::blueprint::{CursorId, NodeKind, Place, SlotId, SystemId};
use crate::channel::{Reshape, Target, Waiter};
use crate::dynamic::function::Identity;
use crate::dynamic::layout::Layout;
use crate::dynamic::world::World;

/// What an event's channel must be like, and whose cursors it keeps.
pub(in crate::dynamic) struct ChannelPlan {
    pub(in crate::dynamic) slot: SlotId,
    pub(in crate::dynamic) is_written: bool,
    target: Target,
    owners: Vec<(Owner, Waiter)>,
}

/// What tells a cursor from the others across an edit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Phase(&'static str),
    /// With its position among the system's readers of this event.
    Reader(Listing, usize),
}

/// What tells a listing from the others across an edit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::dynamic) enum Listing {
    System(Identity),
    /// A condition is one reader in each pass, whichever systems it guards there.
    Condition {
        identity: Identity,
        phase: &'static str,
        pass: usize,
    },
}

impl ChannelPlan {
    pub(super) fn new(
        analysis: &Analysis<'_>,
        layout: &Layout,
        waiters: &[Waiter],
        slot: SlotId,
    ) -> Option<Self> {
        analysis.blueprint.event(slot)?;
        let facts = &analysis.slots[slot.0];
        let mut owners = alloc::vec![None; facts.shape.cursors];
        let links = core::iter::successors(facts.readers.first, |link| analysis.links[link.0].next);
        let (mut previous, mut nth) = (None, 0);
        for link in links.map(|link| analysis.links[link.0]) {
            nth = if previous.replace(link.system) == Some(link.system) { nth + 1 } else { 0 };
            if let Some(CursorId(cursor)) = link.cursor {
                let waiter = waiters[facts.first_cursor + cursor];
                let owner = match waiter {
                    Waiter::Phase(name) => Owner::Phase(name),
                    Waiter::Reader(_) => {
                        Owner::Reader(Listing::of(analysis, layout, link.system), nth)
                    }
                };
                owners[cursor] = Some((owner, waiter));
            }
        }
        let owners = owners.into_iter().flatten().collect();
        Some(Self {
            slot,
            is_written: facts.writers.first.is_some(),
            target: analysis.target(slot),
            owners,
        })
    }

    /// Reshapes the channel, whose cursors are those of `earlier`.
    pub(in crate::dynamic) fn apply(&self, world: &mut World, earlier: Option<&Self>) {
        let inherit =
            |owner| earlier?.owners.iter().position(|&(other, _)| other == owner).map(CursorId);
        let cursors: Vec<_> =
            self.owners.iter().map(|&(owner, waiter)| (inherit(owner), waiter)).collect();
        world.channel(self.slot).reshape(&Reshape { target: self.target, cursors: &cursors });
    }
}

impl Listing {
    pub(super) fn of(analysis: &Analysis<'_>, layout: &Layout, id: SystemId) -> Self {
        let (blueprint, listed) = (analysis.blueprint, &layout.systems[id.0]);
        if let (Place::Condition(node), Some(identity)) =
            (blueprint.systems[id.0].place, listed.condition)
            && let NodeKind::Pass(pass) = blueprint.nodes[node.0].kind
        {
            return Self::Condition {
                identity,
                phase: blueprint.phase_of(node).name,
                pass: pass.number,
            };
        }
        Self::System(Identity::Allocation(Rc::as_ptr(&listed.function)))
    }
}
