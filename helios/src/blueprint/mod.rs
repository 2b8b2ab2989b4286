//! A loop as plain data, which the macro and the dynamic builder both produce.

mod dialect;
mod guard;
mod ids;
mod plugins;
mod uses;
/// The macro crate enforces most of the limits, so its `limits.rs` defines them.
#[allow(dead_code, reason = "some are only for the macros, or for a feature")]
pub(crate) mod limits {
    helios_macros::define_limits!();
}

use core::alloc::Layout;
use core::ops::Range;

pub use crate::commit::CommitPoint;
use crate::util::each;
pub(crate) use dialect::Dialect;
pub use guard::{Guard, Term};
pub use ids::{CursorId, HookId, NodeId, PhaseId, PluginId, SlotId, StateId, SystemId, Tag};
pub use plugins::{Plugin, Plugins, Staged};
pub use uses::{Access, Use};

#[derive(Clone, Copy)]
pub struct Blueprint<'a> {
    pub name: &'static str,
    /// `Time` comes first, and parts last.
    pub slots: &'a [Slot],
    pub phases: &'a [Phase<'a>],
    /// `Startup`, `FrameStart`, every phase from its `PhaseStart` to its `PhaseEnd`, `FrameEnd`.
    pub nodes: &'a [Node<'a>],
    pub hooks: &'a [Hook],
    /// For each state that is a sub-state, the mask of another within which it exists. It has no cycle,
    /// and is empty in a loop without sub-states.
    pub parents: &'a [Option<Mask>],
    /// In run order within each place, and the passes' in the order of the passes.
    pub systems: &'a [System<'a>],
    pub plugins: Plugins<'a>,
    /// The loop has `#[no_alloc]`, or is the twin of one that has. Its channels never take more room.
    pub no_alloc: bool,
}

/// One declared type.
#[derive(Clone, Copy)]
pub struct Slot {
    pub name: &'static str,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Time,
    Resource,
    Lent,
    LentMut,
    State(StateSpec),
    Event(EventSpec),
    Command(CommandSpec),
    /// Only a name for claims on the resource in this slot.
    Part(SlotId),
}

#[derive(Clone, Copy)]
pub struct StateSpec {
    pub id: StateId,
    pub variants: &'static [&'static str],
}

impl StateSpec {
    /// A bit for each variant.
    pub(crate) const fn all(&self) -> u64 {
        match self.variants.len() {
            count @ ..64 => (1 << count) - 1,
            _ => u64::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct EventSpec {
    pub scope: Scope,
    pub capacity: usize,
    pub overflow: Overflow,
    pub hold: bool,
    pub external: bool,
    pub allow: Allow,
    /// The states of `in MASK`.
    pub within: Option<Mask>,
    /// Of one event, in bytes.
    pub size: usize,
}

impl EventSpec {
    /// An event with no options.
    pub const fn new<E>(scope: Scope, capacity: usize) -> Self {
        Self {
            scope,
            capacity,
            overflow: Overflow::Panic,
            hold: false,
            external: false,
            allow: Allow::NOTHING,
            within: None,
            size: size_of::<E>(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CommandSpec {
    pub tag: Tag,
    pub capacity: usize,
    pub overflow: Overflow,
    pub external: bool,
    pub layout: Layout,
}

impl CommandSpec {
    /// A command with no options.
    pub const fn new<C>(tag: Tag, capacity: usize) -> Self {
        Self {
            tag,
            capacity,
            overflow: Overflow::Panic,
            external: false,
            layout: Layout::new::<C>(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Pass,
    Phase,
    Frame,
    Stream,
    Immediate,
}

impl Scope {
    /// Whether its events last from one frame to the next, and so can be held or given to the host.
    pub(crate) const fn crosses_frames(self) -> bool {
        matches!(self, Self::Frame | Self::Stream)
    }
}

/// What `push` does when the channel is full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    Panic,
    Drop,
    Grow,
}

#[derive(Clone, Copy, Debug)]
pub struct Allow {
    pub empty_readers: bool,
    pub lost_events: bool,
    pub repeated_events: bool,
}

impl Allow {
    pub const NOTHING: Self =
        Self { empty_readers: false, lost_events: false, repeated_events: false };

    #[cfg(feature = "dynamic")]
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            empty_readers: self.empty_readers || other.empty_readers,
            lost_events: self.lost_events || other.lost_events,
            repeated_events: self.repeated_events || other.repeated_events,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Phase<'a> {
    pub name: &'static str,
    pub filter: &'a [Mask],
    /// Present for a fixed phase.
    pub max_steps: Option<u32>,
    /// The resource that is a fixed phase's clock, if it has a `Pace`.
    pub pace: Option<SlotId>,
    pub start: NodeId,
    pub end: NodeId,
}

/// Some variants of one state.
#[derive(Clone, Copy, Debug)]
pub struct Mask {
    pub state: StateId,
    pub bits: u64,
}

/// One position in the frame: a pass, a commit point, or the start or end of something.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// The nodes outside any phase name the first one.
    pub phase: PhaseId,
    pub kind: NodeKind<'a>,
}

#[derive(Clone, Copy)]
pub enum NodeKind<'a> {
    Startup,
    FrameStart,
    /// In a fixed phase, the start of each of its steps.
    PhaseStart,
    Pass(Pass<'a>),
    Commit(CommitPoint),
    /// The end of each step of a fixed phase.
    StepEnd,
    PhaseEnd,
    FrameEnd,
}

#[derive(Clone, Copy)]
pub struct Pass<'a> {
    /// From 1, within its phase.
    pub number: usize,
    pub filter: &'a [Mask],
    pub guard: Option<Guard<'a>>,
    pub parallel: bool,
    pub first: SystemId,
    pub count: usize,
}

impl Phase<'_> {
    /// Whether one frame can run two of its steps.
    pub(crate) const fn can_repeat(&self) -> bool {
        matches!(self.max_steps, Some(2..)) || self.pace.is_some()
    }
}

impl Pass<'_> {
    /// Its systems, without its conditions.
    pub(crate) const fn systems(&self) -> Range<usize> {
        self.first.0..self.first.0 + self.count
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hook {
    pub edge: Edge,
    pub mask: Mask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Enter,
    Exit,
}

/// One listing of a function: as a system, a condition, a hook, a handler and so on.
#[derive(Clone, Copy)]
pub struct System<'a> {
    pub name: &'static str,
    pub place: Place,
    pub uses: &'a [Use],
    pub allow: Allow,
    pub guard: Option<Guard<'a>>,
    /// The systems of its pass that a constraint puts before it.
    pub after: &'a [SystemId],
    /// The events of every `#[hold(..)]` that applies to it.
    pub holds: &'a [SlotId],
    /// How many `Local`s it keeps.
    pub locals: usize,
    /// The masks of every `#[reset(..)]` that applies to its `Local`s.
    pub resets: &'a [Mask],
    /// The first listing of the same function, if this is a later one.
    pub repeats: Option<SystemId>,
}

impl<'a> System<'a> {
    /// A listing with no options.
    pub(crate) const fn new(name: &'static str, place: Place, uses: &'a [Use]) -> Self {
        Self {
            name,
            place,
            uses,
            allow: Allow::NOTHING,
            guard: None,
            after: &[],
            holds: &[],
            locals: 0,
            resets: &[],
            repeats: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Pass(NodeId),
    Condition(NodeId),
    Startup,
    Shutdown,
    Hook(HookId),
    Manager,
    Handler(SlotId),
    Listener(SlotId),
}

impl Place {
    /// The pass, for a system or a condition in one.
    pub(crate) const fn pass(self) -> Option<NodeId> {
        match self {
            Self::Pass(node) | Self::Condition(node) => Some(node),
            _ => None,
        }
    }
}

impl<'a> Blueprint<'a> {
    pub(crate) const fn event(&self, slot: SlotId) -> Option<&EventSpec> {
        match &self.slots[slot.0].kind {
            Kind::Event(spec) => Some(spec),
            _ => None,
        }
    }

    pub(crate) fn systems_in(
        &self,
        place: Place,
    ) -> impl Iterator<Item = SystemId> + Clone + use<'a> {
        let systems = self.systems.iter().enumerate();
        systems.filter(move |(_, system)| system.place == place).map(|(id, _)| SystemId(id))
    }

    /// The first listing of a system's function, which stands for them all.
    pub(crate) const fn function(&self, system: SystemId) -> SystemId {
        match self.systems[system.0].repeats {
            Some(first) => first,
            None => system,
        }
    }

    /// Whether the events in `slot` wait for this reader while it is skipped.
    pub(crate) const fn is_held(&self, reader: SystemId, slot: SlotId) -> bool {
        let Some(event) = self.event(slot) else { return false };
        each!(held in self.systems[reader.0].holds => {
            if held.0 == slot.0 {
                return event.scope.crosses_frames();
            }
        });
        event.hold
    }

    pub(crate) const fn phase_of(&self, node: NodeId) -> &Phase<'_> {
        &self.phases[self.nodes[node.0].phase.0]
    }

    /// The mask that must hold too whenever a filter on `state` passes.
    pub(crate) const fn parent(&self, state: StateId) -> Option<Mask> {
        if self.parents.is_empty() { None } else { self.parents[state.0] }
    }

    /// Whether some commit point runs handlers and no managers.
    pub(crate) const fn splits_flushes(&self) -> bool {
        each!(node in self.nodes => {
            if let NodeKind::Commit(flags) = node.kind
                && flags.contains(CommitPoint::FlushCommands)
                && !flags.contains(CommitPoint::FlushManagers)
            {
                return true;
            }
        });
        false
    }

    /// Whether a high speed makes this phase run more than its `max_steps` in a frame.
    pub(crate) const fn speeds_up(&self, phase: PhaseId) -> bool {
        self.phases[phase.0].pace.is_some() && !self.no_alloc
    }

    /// Whether this fixed phase gives `Time` its alpha. That is `main`, or else the first one.
    pub(crate) const fn sets_alpha(&self, phase: PhaseId) -> bool {
        let mut chosen = None;
        each!(index in 0, self.phases.len() => {
            let Phase { name, max_steps, .. } = self.phases[index];
            if max_steps.is_some() && (chosen.is_none() || matches!(name.as_bytes(), b"main")) {
                chosen = Some(index);
            }
        });
        matches!(chosen, Some(index) if index == phase.0)
    }

    /// The phase that runs `distance` phases after `phase`, in this frame or the next.
    pub(crate) const fn phase_after(&self, phase: PhaseId, distance: usize) -> PhaseId {
        match self.phases.len() {
            0 => phase,
            count => PhaseId((phase.0 + distance) % count),
        }
    }

    /// `max_steps`, if `node` is repeated by a fixed phase.
    pub(crate) const fn repeats(&self, node: NodeId) -> Option<u32> {
        match self.nodes[node.0].kind {
            NodeKind::Pass(_) | NodeKind::Commit(_) | NodeKind::StepEnd => {
                self.phase_of(node).max_steps
            }
            _ => None,
        }
    }

    /// A bit for each variant of `state`.
    pub(crate) const fn variants(&self, state: StateId) -> u64 {
        match &self.slots[self.state_slot(state).0].kind {
            Kind::State(spec) => spec.all(),
            _ => unreachable!(),
        }
    }

    pub(crate) const fn state_slot(&self, state: StateId) -> SlotId {
        let mut slot = 0;
        while !matches!(self.slots[slot].kind, Kind::State(spec) if spec.id.0 == state.0) {
            slot += 1;
        }
        SlotId(slot)
    }
}
