//! What the checker learns about each step, slot, system and parameter.

use super::Checker;
use super::finding::Finding;
use super::sets::{Backlog, Waiting};
use crate::plan::{Blueprint, Mark, PhaseId, Plan, SlotId, SystemId};

#[derive(Clone, Copy)]
pub(crate) struct Analysis<'a> {
    pub(crate) moments: &'a [Moment],
    pub(crate) traffic: &'a [Traffic],
    pub(crate) seats: &'a [Seat],
    pub(crate) links: &'a [Link],
    /// The marks of the readers of `hold` events, system by system.
    pub(crate) held: &'a [Mark],
}

/// A stretch of the frame in which pass events are neither swapped nor cleared.
#[derive(Clone, Copy)]
pub(crate) struct Window(pub(crate) usize);

/// A step, after the swap or clear that it begins with.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) window: Window,
    /// The window whose pass events are visible.
    pub(crate) shows: Option<Window>,
    /// The phase in which phase events pushed here are visible.
    pub(crate) feeds: PhaseId,
    /// How often the frame has applied states so far.
    pub(crate) applications: usize,
    /// For a pass: what it can push and request.
    pub(super) adds: Waiting,
    /// For the start of a fixed phase: what one step can leave to the next.
    pub(super) left_over: Backlog,
    /// The commands whose handlers, and the states whose hooks, can run here.
    pub(crate) runs: Waiting,
    pub(crate) runs_managers: bool,
}

/// The readers or the writers of one event, as a list through the table of links.
#[derive(Clone, Copy)]
pub(crate) struct Chain {
    pub(crate) first: Option<LinkId>,
    pub(super) last: Option<LinkId>,
}

#[derive(Clone, Copy)]
pub(crate) struct LinkId(pub(crate) usize);

/// One reader or writer of an event.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) system: SystemId,
    pub(crate) next: Option<LinkId>,
    /// For a reader whose events wait.
    pub(crate) mark: Option<Mark>,
}

#[derive(Clone, Copy)]
pub(crate) struct Traffic {
    pub(crate) readers: Chain,
    pub(crate) writers: Chain,
    pub(crate) shape: Shape,
    /// A bit for each window or fed phase in which the event can be pushed, modulo 128.
    pub(crate) pushed_in: u128,
    pub(super) has_listeners: bool,
    /// Written, never read, and not allowed to be.
    pub(crate) unread: bool,
    /// A handler pushes this command, so that more can be waiting during a flush than before it.
    pub(crate) chained: bool,
    /// The first parallel groups in which the slot may be shared, and be taken alone.
    pub(super) free_from: (usize, usize),
}

/// The room that a channel needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The pushes that fit between two swaps.
    pub capacity: usize,
    /// The size of the visible buffer, as a multiple of `capacity`.
    pub batches: usize,
    pub marks: usize,
    /// Whether some reader's events can wait beyond their batch.
    pub waits: bool,
}

impl Shape {
    pub(crate) const fn plain(capacity: usize) -> Self {
        Self { capacity, batches: 1, marks: 0, waits: false }
    }

    pub const fn visible(&self) -> usize {
        self.capacity.saturating_mul(self.batches)
    }
}

/// One listed system.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub(crate) finding: Option<Finding>,
    /// An event that it pushes in vain from some of the places where it runs.
    pub(crate) partly_lost: Option<SlotId>,
    /// Its part of [`Analysis::held`], as a start and a length.
    pub(crate) held: (usize, usize),
    /// In a parallel pass, the group that it runs in, from 0.
    pub(crate) group: usize,
    /// In a parallel pass, the log of its own for the commands that it pushes.
    pub(crate) side_log: Option<usize>,
}

const MOMENT: Moment = Moment {
    window: Window(0),
    shows: None,
    feeds: PhaseId(0),
    applications: 0,
    adds: Waiting::NOTHING,
    left_over: Backlog::EMPTY,
    runs: Waiting::NOTHING,
    runs_managers: false,
};
const CHAIN: Chain = Chain { first: None, last: None };
const TRAFFIC: Traffic = Traffic {
    readers: CHAIN,
    writers: CHAIN,
    shape: Shape::plain(0),
    pushed_in: 0,
    has_listeners: false,
    unread: false,
    chained: false,
    free_from: (0, 0),
};
const SEAT: Seat =
    Seat { finding: None, partly_lost: None, held: (0, 0), group: 0, side_log: None };
const LINK: Link = Link { system: SystemId(0), next: None, mark: None };

/// Defines how a set of tables is filled and read, whether they are arrays or vectors.
macro_rules! analysis {
    ($($constness:ident)?) => {
        $($constness)? fn fill(&mut self, blueprint: Blueprint<'_>) {
            let mut checker = Checker {
                blueprint,
                moments: &mut self.moments,
                traffic: &mut self.traffic,
                seats: &mut self.seats,
                links: &mut self.links,
                held: &mut self.held,
            };
            checker.run();
        }

        pub $($constness)? fn plan<'a>(&'a self, blueprint: Blueprint<'a>) -> Plan<'a> {
            let analysis = Analysis {
                moments: &self.moments,
                traffic: &self.traffic,
                seats: &self.seats,
                links: &self.links,
                held: &self.held,
            };
            Plan { blueprint, analysis }
        }
    };
}

/// The analysis of a loop whose size is a constant.
pub struct Tables<const STEPS: usize, const SLOTS: usize, const SYSTEMS: usize, const USES: usize> {
    moments: [Moment; STEPS],
    traffic: [Traffic; SLOTS],
    seats: [Seat; SYSTEMS],
    links: [Link; USES],
    held: [Mark; USES],
}

impl<const STEPS: usize, const SLOTS: usize, const SYSTEMS: usize, const USES: usize>
    Tables<STEPS, SLOTS, SYSTEMS, USES>
{
    pub const fn new(blueprint: Blueprint<'_>) -> Self {
        let mut tables = Self {
            moments: [MOMENT; STEPS],
            traffic: [TRAFFIC; SLOTS],
            seats: [SEAT; SYSTEMS],
            links: [LINK; USES],
            held: [Mark(0); USES],
        };
        tables.fill(blueprint);
        tables
    }

    analysis!(const);
}

/// The analysis of a loop built at run time.
#[cfg(any(feature = "dynamic", all(test, feature = "std")))]
pub(crate) struct OwnedTables {
    moments: alloc::vec::Vec<Moment>,
    traffic: alloc::vec::Vec<Traffic>,
    seats: alloc::vec::Vec<Seat>,
    links: alloc::vec::Vec<Link>,
    held: alloc::vec::Vec<Mark>,
}

#[cfg(any(feature = "dynamic", all(test, feature = "std")))]
impl OwnedTables {
    pub(crate) fn new(blueprint: Blueprint<'_>) -> Self {
        let uses = super::count_uses(&blueprint);
        let mut tables = Self {
            moments: alloc::vec![MOMENT; blueprint.steps.len()],
            traffic: alloc::vec![TRAFFIC; blueprint.slots.len()],
            seats: alloc::vec![SEAT; blueprint.systems.len()],
            links: alloc::vec![LINK; uses],
            held: alloc::vec![Mark(0); uses],
        };
        tables.fill(blueprint);
        tables
    }

    /// Keeps every swap of `event`, whose buffers may hold what an earlier plan pushed.
    #[cfg(feature = "dynamic")]
    pub(crate) fn assume_pushed_anywhere(&mut self, event: SlotId) {
        self.traffic[event.0].pushed_in = u128::MAX;
    }

    analysis!();
}
