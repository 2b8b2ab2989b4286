//! What the analysis learns about each node, slot, system and parameter.

use super::check::{Finding, LinkNotes, SystemNotes};
use super::sets::{Backlog, Deferred};
use super::{Analyser, Analysis};
use crate::blueprint::{Blueprint, CursorId, NodeId, PhaseId, SlotId, SystemId};
use crate::channel::{OwnCursor, Shape};

/// A stretch of the frame in which pass events are neither swapped nor cleared.
#[derive(Clone, Copy)]
pub(crate) struct Window(pub(crate) usize);

/// A node, after the swap or clear that it begins with.
#[derive(Clone, Copy)]
pub(crate) struct NodeFacts {
    pub(crate) window: Window,
    /// The window whose pass events are visible.
    pub(crate) shows: Option<Window>,
    /// The phase in which phase events pushed here are visible.
    pub(crate) feeds: PhaseId,
    /// How often the frame has applied states so far.
    pub(crate) applications: usize,
    /// The last commit point so far, or start-up.
    pub(crate) last_commit: NodeId,
    /// For a pass: what it can push and request.
    pub(crate) adds: Deferred,
    /// For the start of a fixed phase: what one step can leave to the next.
    pub(crate) left_over: Backlog,
    /// The commands whose handlers, and the states whose hooks, can run here.
    pub(crate) runs: Deferred,
    pub(crate) runs_managers: bool,
}

/// The readers or the writers of one event, as a list through the table of links.
#[derive(Clone, Copy)]
pub(crate) struct LinkList {
    pub(crate) first: Option<LinkId>,
    pub(crate) last: Option<LinkId>,
}

#[derive(Clone, Copy)]
pub(crate) struct LinkId(pub(crate) usize);

/// One reader or writer of an event.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) system: SystemId,
    pub(crate) next: Option<LinkId>,
    /// For a reader whose events wait: its own cursor, or that of its fixed phase.
    pub(crate) cursor: Option<CursorId>,
    pub(crate) is_held: bool,
    pub(crate) notes: LinkNotes,
}

#[derive(Clone, Copy)]
pub(crate) struct EdgeId(pub(crate) usize);

/// A system that must wait for another in their parallel pass, in a list of all that do.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) to: SystemId,
    pub(crate) next: Option<EdgeId>,
}

/// One declared type.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(crate) struct SlotFacts {
    pub(crate) readers: LinkList,
    pub(crate) writers: LinkList,
    pub(crate) shape: Shape,
    /// A bit for each window or fed phase in which the event can be pushed, modulo 128.
    pub(crate) pushed_in: u128,
    pub(crate) has_listeners: bool,
    /// Some reader has a cursor to itself.
    pub(crate) has_own_cursors: bool,
    /// Where its cursors begin among all the loop's.
    pub(crate) first_cursor: usize,
    /// The phase whose steps alone push it, if there is one.
    pub(crate) only_pushed_in: Option<PhaseId>,
    /// Its declared capacity is beyond the limit, and its shape a stand-in.
    pub(crate) is_too_large: bool,
    /// Written, never read, and not allowed to be.
    pub(crate) unread: bool,
    /// A handler pushes this command, so that more can be waiting during a flush than before it.
    pub(crate) chained: bool,
    /// It has parts, or a parallel pass shares it through `Parts`. Known only if there is such a pass.
    pub(crate) is_divided: bool,
    /// While a parallel pass is swept: the nearest system so far that takes the slot alone.
    pub(crate) taken_by: Option<SystemId>,
}

/// One listed system.
#[derive(Clone, Copy)]
pub(crate) struct SystemFacts {
    pub(crate) finding: Option<Finding>,
    /// An event that it pushes in vain from some of the places where it runs.
    pub(crate) partly_lost: Option<SlotId>,
    pub(crate) notes: SystemNotes,
    /// Its part of [`Analysis::own_cursors`], as a start and a length.
    pub(crate) own_cursors: (usize, usize),
    /// In a parallel pass, the length of the longest chain of systems that it waits for.
    pub(crate) group: usize,
    /// In a parallel pass, the number of edges that lead to it, and the first that leaves it.
    pub(crate) predecessors: usize,
    pub(crate) successors: Option<EdgeId>,
    /// In a parallel pass, the log of its own for the commands that it pushes.
    pub(crate) side_log: Option<usize>,
}

const NODE: NodeFacts = NodeFacts {
    window: Window(0),
    shows: None,
    feeds: PhaseId(0),
    applications: 0,
    last_commit: NodeId::STARTUP,
    adds: Deferred::NOTHING,
    left_over: Backlog::EMPTY,
    runs: Deferred::NOTHING,
    runs_managers: false,
};
const NO_LINKS: LinkList = LinkList { first: None, last: None };
const SLOT: SlotFacts = SlotFacts {
    readers: NO_LINKS,
    writers: NO_LINKS,
    shape: Shape::plain(0),
    pushed_in: 0,
    has_listeners: false,
    has_own_cursors: false,
    first_cursor: 0,
    only_pushed_in: None,
    is_too_large: false,
    unread: false,
    chained: false,
    is_divided: false,
    taken_by: None,
};
const SYSTEM: SystemFacts = SystemFacts {
    finding: None,
    partly_lost: None,
    notes: SystemNotes::NONE,
    own_cursors: (0, 0),
    group: 0,
    predecessors: 0,
    successors: None,
    side_log: None,
};
const EDGE: Edge = Edge { to: SystemId(0), next: None };
pub(super) const LINK: Link =
    Link { system: SystemId(0), next: None, cursor: None, is_held: false, notes: LinkNotes::NONE };

/// Defines how a set of tables is filled and read, whether they are arrays or vectors.
macro_rules! analysis {
    ($($constness:ident)?) => {
        $($constness)? fn fill<'a>(&'a mut self, blueprint: Blueprint<'a>) -> Analyser<'a> {
            let mut analyser = Analyser {
                blueprint,
                nodes: &mut self.nodes,
                slots: &mut self.slots,
                systems: &mut self.systems,
                links: &mut self.links,
                own_cursors: &mut self.own_cursors,
                edges: &mut self.edges,
            };
            analyser.run();
            analyser
        }

        /// Borrows the results, beside the blueprint that they were worked out from.
        pub $($constness)? fn analysis<'a>(&'a self, blueprint: Blueprint<'a>) -> Analysis<'a> {
            let Self { nodes, slots, systems, links, own_cursors, edges } = self;
            Analysis { blueprint, nodes, slots, systems, links, own_cursors, edges }
        }
    };
}

/// The analysis of a loop whose size is a constant.
pub struct Tables<
    const NODES: usize,
    const SLOTS: usize,
    const SYSTEMS: usize,
    const USES: usize,
    const EDGES: usize,
> {
    nodes: [NodeFacts; NODES],
    slots: [SlotFacts; SLOTS],
    systems: [SystemFacts; SYSTEMS],
    links: [Link; USES],
    own_cursors: [Option<OwnCursor>; USES],
    edges: [Edge; EDGES],
}

impl<
    const NODES: usize,
    const SLOTS: usize,
    const SYSTEMS: usize,
    const USES: usize,
    const EDGES: usize,
> Tables<NODES, SLOTS, SYSTEMS, USES, EDGES>
{
    /// Analyses the blueprint.
    pub const fn new(blueprint: Blueprint<'_>) -> Self {
        let mut tables = Self {
            nodes: [NODE; NODES],
            slots: [SLOT; SLOTS],
            systems: [SYSTEM; SYSTEMS],
            links: [LINK; USES],
            own_cursors: [None; USES],
            edges: [EDGE; EDGES],
        };
        tables.fill(blueprint).merge_buffers();
        tables
    }

    analysis!(const);
}

/// The analysis of a loop built at run time.
#[cfg(any(feature = "dynamic", all(test, feature = "std")))]
pub(crate) struct OwnedTables {
    nodes: alloc::vec::Vec<NodeFacts>,
    slots: alloc::vec::Vec<SlotFacts>,
    systems: alloc::vec::Vec<SystemFacts>,
    links: alloc::vec::Vec<Link>,
    own_cursors: alloc::vec::Vec<Option<OwnCursor>>,
    edges: alloc::vec::Vec<Edge>,
}

#[cfg(any(feature = "dynamic", all(test, feature = "std")))]
impl OwnedTables {
    pub(crate) fn new(blueprint: Blueprint<'_>) -> Self {
        let uses = super::count_uses(&blueprint);
        let mut tables = Self {
            nodes: alloc::vec![NODE; blueprint.nodes.len()],
            slots: alloc::vec![SLOT; blueprint.slots.len()],
            systems: alloc::vec![SYSTEM; blueprint.systems.len()],
            links: alloc::vec![LINK; uses],
            own_cursors: alloc::vec![None; uses],
            edges: alloc::vec![EDGE; super::count_edges(&blueprint)],
        };
        tables.fill(blueprint);
        tables
    }

    /// Keeps every swap of `event`, whose buffers may hold what an earlier plan pushed.
    #[cfg(feature = "dynamic")]
    pub(crate) fn assume_pushed_anywhere(&mut self, event: SlotId) {
        self.slots[event.0].pushed_in = u128::MAX;
    }

    analysis!();
}
