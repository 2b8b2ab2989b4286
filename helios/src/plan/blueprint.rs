//! What a user declared, before any analysis.

use core::ops::Range;

use super::{HookId, PhaseId, SlotId, StateId, StepId, SystemId, Tag};
use crate::CommitPoint;

#[derive(Clone, Copy)]
pub struct Blueprint<'a> {
    pub name: &'static str,
    /// `Time` comes first.
    pub slots: &'a [Slot],
    pub phases: &'a [Phase<'a>],
    /// `Startup`, `FrameStart`, every phase from its `PhaseStart` to its `PhaseEnd`, `FrameEnd`.
    pub steps: &'a [Step<'a>],
    pub hooks: &'a [Hook],
    /// In run order within each place, and the passes' in the order of the passes.
    pub systems: &'a [System<'a>],
}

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
}

#[derive(Clone, Copy)]
pub struct StateSpec {
    pub id: StateId,
    pub variants: &'static [&'static str],
}

#[derive(Clone, Copy, Debug)]
pub struct EventSpec {
    pub scope: Scope,
    pub capacity: usize,
    pub overflow: Overflow,
    pub hold: bool,
    pub external: bool,
    pub allow: Allow,
}

#[derive(Clone, Copy, Debug)]
pub struct CommandSpec {
    pub tag: Tag,
    pub capacity: usize,
    pub overflow: Overflow,
    pub external: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Pass,
    Phase,
    Frame,
    Immediate,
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
}

impl Allow {
    pub const NOTHING: Self = Self { empty_readers: false, lost_events: false };
}

#[derive(Clone, Copy)]
pub struct Phase<'a> {
    pub name: &'static str,
    pub filter: &'a [Mask],
    /// Present for a fixed phase.
    pub max_steps: Option<u32>,
    pub start: StepId,
    pub end: StepId,
}

/// Some variants of one state.
#[derive(Clone, Copy, Debug)]
pub struct Mask {
    pub state: StateId,
    pub bits: u64,
}

#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// The steps outside any phase name the first one.
    pub phase: PhaseId,
    pub kind: StepKind<'a>,
}

#[derive(Clone, Copy)]
pub enum StepKind<'a> {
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
    pub guard: Option<Guard>,
    pub parallel: bool,
    pub first: SystemId,
    pub count: usize,
}

impl Pass<'_> {
    /// Its systems, without its conditions.
    pub(crate) const fn systems(&self) -> Range<usize> {
        self.first.0..self.first.0 + self.count
    }
}

#[derive(Clone, Copy)]
pub struct Guard {
    pub condition: SystemId,
    /// The answer that lets the guarded run: `false` behind `if !`.
    pub expects: bool,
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

#[derive(Clone, Copy)]
pub struct System<'a> {
    pub name: &'static str,
    pub place: Place,
    pub uses: &'a [Use],
    pub allow: Allow,
    pub guard: Option<Guard>,
    /// The systems of its pass that a constraint puts before it.
    pub after: &'a [SystemId],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Pass(StepId),
    Condition(StepId),
    Startup,
    Hook(HookId),
    Manager,
    Handler(SlotId),
    Listener(SlotId),
}

impl Place {
    /// The pass, for a system or a condition in one.
    pub(crate) const fn pass(self) -> Option<StepId> {
        match self {
            Self::Pass(step) | Self::Condition(step) => Some(step),
            _ => None,
        }
    }
}

/// One parameter of a system.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub slot: SlotId,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Borrow,
    BorrowMut,
    Read,
    Write,
    Command,
    Request,
}

impl Blueprint<'_> {
    pub(crate) const fn event(&self, slot: SlotId) -> Option<&EventSpec> {
        match &self.slots[slot.0].kind {
            Kind::Event(spec) => Some(spec),
            _ => None,
        }
    }

    pub(crate) const fn phase_of(&self, step: StepId) -> &Phase<'_> {
        &self.phases[self.steps[step.0].phase.0]
    }

    /// The phase that runs `distance` phases after `phase`, in this frame or the next.
    pub(crate) const fn phase_after(&self, phase: PhaseId, distance: usize) -> PhaseId {
        match self.phases.len() {
            0 => phase,
            count => PhaseId((phase.0 + distance) % count),
        }
    }

    /// `max_steps`, if `step` is repeated by a fixed phase.
    pub(crate) const fn repeats(&self, step: StepId) -> Option<u32> {
        match self.steps[step.0].kind {
            StepKind::Pass(_) | StepKind::Commit(_) | StepKind::StepEnd => {
                self.phase_of(step).max_steps
            }
            _ => None,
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
