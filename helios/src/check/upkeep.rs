//! Decides what each step does to each event channel. A channel that must be empty is left alone.

use super::shape::bit;
use crate::CommitPoint;
use crate::plan::{
    EventSpec, Kind, Mark, Overflow, PhaseId, Plan, Scope, SlotId, StepId, StepKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Discards the visible events, if there can be any, and shows the pending ones.
    Swap { discards: bool, grows: bool },
    /// Discards the visible events.
    Discard,
    /// Discards the visible and the pending events.
    Clear,
    /// Begins a fixed step for a frame event: shows all that is new to the phase with this mark.
    Admit(Option<Mark>),
    /// Ends a fixed phase for a frame event: shows the frame's batch again.
    ShowBatch,
    /// The swap of a frame event that waits.
    Publish,
    /// The swap of a phase event that waits, with the lanes of the next phase and the one after.
    Route { into: Option<Mark>, then: Option<Mark> },
    /// Begins a fixed step for a phase event: shows a lane. New pushes are bound for `then`.
    Serve { lane: Mark, then: Option<Mark> },
}

impl Plan<'_> {
    pub(crate) const fn action(&self, step: StepId, slot: SlotId) -> Option<Action> {
        let Kind::Event(event) = &self.blueprint.slots[slot.0].kind else { return None };
        let traffic = &self.analysis.traffic[slot.0];
        if traffic.pushed_in == 0 && !event.external && !traffic.shape.waits {
            return None;
        }
        match (event.scope, &self.blueprint.steps[step.0].kind) {
            (Scope::Pass, _) => self.pass_action(step, slot, event),
            (Scope::Phase, StepKind::PhaseStart | StepKind::PhaseEnd) => {
                self.phase_action(step, slot, event)
            }
            (Scope::Frame, StepKind::FrameEnd) if traffic.shape.waits => Some(Action::Publish),
            (Scope::Frame, StepKind::FrameEnd) => swap(event, true, true),
            (Scope::Frame, kind @ (StepKind::PhaseStart | StepKind::PhaseEnd))
                if traffic.shape.waits && self.blueprint.phase_of(step).max_steps.is_some() =>
            {
                let mark = self.phase_mark(slot, self.blueprint.steps[step.0].phase);
                match kind {
                    _ if mark.is_none() && !event.hold => None,
                    StepKind::PhaseStart => Some(Action::Admit(mark)),
                    _ => Some(Action::ShowBatch),
                }
            }
            _ => None,
        }
    }

    /// For a commit point: the bits of `pushed_in` of which an event needs one to have an action.
    pub(crate) const fn stirred_by(&self, step: StepId) -> Option<u128> {
        let StepKind::Commit(_) = self.blueprint.steps[step.0].kind else { return None };
        let before = &self.analysis.moments[step.0 - 1];
        Some(match before.shows {
            Some(shown) => bit(before.window.0) | bit(shown.0),
            None => bit(before.window.0),
        })
    }

    const fn pass_action(&self, step: StepId, slot: SlotId, event: &EventSpec) -> Option<Action> {
        let (pending, visible) = match self.blueprint.steps[step.0].kind {
            StepKind::Commit(flags) if flags.contains(CommitPoint::PassEvents) => {
                let (pending, visible) = self.filled_before(step, slot);
                return swap(event, pending, visible);
            }
            StepKind::PhaseStart | StepKind::PhaseEnd => {
                let phase = self.blueprint.phase_of(step);
                let (pending, visible) = self.filled_before(phase.end, slot);
                match phase.max_steps {
                    // A step's start and the phase's end both follow either a step or none.
                    Some(_) => (pending || self.filled_before(phase.start, slot).0, visible),
                    None if step.0 == phase.end.0 => (pending, visible),
                    None => return None,
                }
            }
            _ => return None,
        };
        match (pending, visible) {
            (true, _) => Some(Action::Clear),
            (false, true) => Some(Action::Discard),
            (false, false) => None,
        }
    }

    /// Whether pass events can be pending, and whether they can be visible, just before `step`.
    const fn filled_before(&self, step: StepId, slot: SlotId) -> (bool, bool) {
        let pushed_in = self.analysis.traffic[slot.0].pushed_in;
        let moment = &self.analysis.moments[step.0 - 1];
        let visible = matches!(moment.shows, Some(window) if pushed_in & bit(window.0) != 0);
        (pushed_in & bit(moment.window.0) != 0, visible)
    }

    const fn phase_action(&self, step: StepId, slot: SlotId, event: &EventSpec) -> Option<Action> {
        let traffic = &self.analysis.traffic[slot.0];
        let phase = self.blueprint.steps[step.0].phase;
        match (self.blueprint.steps[step.0].kind, traffic.shape.waits) {
            (StepKind::PhaseEnd, true) => Some(Action::Route {
                into: self.lane(slot, phase, 1),
                then: self.lane(slot, phase, 2),
            }),
            (StepKind::PhaseEnd, false) => {
                let pending = traffic.pushed_in & bit(self.blueprint.phase_after(phase, 1).0) != 0;
                swap(event, pending, traffic.pushed_in & bit(phase.0) != 0)
            }
            (_, true) => match self.lane(slot, phase, 0) {
                Some(lane) => Some(Action::Serve { lane, then: self.lane(slot, phase, 1) }),
                None => None,
            },
            (_, false) => None,
        }
    }

    const fn lane(&self, slot: SlotId, phase: PhaseId, distance: usize) -> Option<Mark> {
        self.phase_mark(slot, self.blueprint.phase_after(phase, distance))
    }
}

const fn swap(event: &EventSpec, pending: bool, visible: bool) -> Option<Action> {
    match (pending, visible) {
        (true, discards) => {
            Some(Action::Swap { discards, grows: matches!(event.overflow, Overflow::Grow) })
        }
        (false, true) => Some(Action::Discard),
        (false, false) => None,
    }
}
