//! Decides what each node does to each event channel. A channel that must be empty is left alone.

use super::shape::bit;
use crate::analysis::Analysis;
use crate::blueprint::CommitPoint;
use crate::blueprint::{EventSpec, Kind, NodeId, NodeKind, Overflow, PhaseId, Scope, SlotId};
use crate::channel::{Action, Lane};

/// When, around a node, the loop performs actions.
#[derive(Clone, Copy)]
pub(crate) enum Occasion {
    /// As the node begins. For `Startup`, after a start-up or shutdown that the host asked for.
    Reached,
    /// After a pass, whether or not it ran.
    PassEnded,
    /// At the start of a fixed phase: before a step's systems.
    StepBegan,
    /// At the start of a fixed phase: after a step's systems and its flush.
    StepEnded,
    /// At the start of a fixed phase, in place of its steps: its filter fails.
    Filtered,
    /// The same, because its pace is paused.
    Paused,
}

impl Analysis<'_> {
    /// What the loop does to the channel in `slot` on this occasion, if anything.
    pub(crate) const fn action(
        &self,
        occasion: Occasion,
        node: NodeId,
        slot: SlotId,
    ) -> Option<Action> {
        let Kind::Event(event) = &self.blueprint.slots[slot.0].kind else { return None };
        let (facts, phase) = (&self.slots[slot.0], self.blueprint.nodes[node.0].phase);
        if facts.pushed_in == 0 && !event.external && !facts.shape.waits {
            return None;
        }
        match (occasion, event.scope) {
            (Occasion::StepBegan | Occasion::StepEnded, _) => {
                if !facts.shape.counts_steps || !self.is_pushed_in_steps(slot, phase) {
                    None
                } else if let Occasion::StepBegan = occasion {
                    Some(Action::BeginStep)
                } else {
                    Some(Action::EndStep)
                }
            }
            // A pause must not change the simulation, so the phase's own events wait for it.
            (Occasion::Paused, Scope::Phase | Scope::Frame | Scope::Stream) if matches!(facts.only_pushed_in, Some(only) if only.0 == phase.0) => {
                None
            }
            (_, Scope::Stream) => self.stream_action(occasion, node, slot, event),
            (Occasion::PassEnded, _) | (_, Scope::Immediate) => None,
            // A phase that is skipped begins one step, whose events are shown to nobody.
            (_, Scope::Pass) => match self.pass_action(node, slot, event) {
                action if !facts.shape.has_one_buffer => action,
                // Readers look at the one buffer as it is, so there is nothing to swap.
                None | Some(Action::Swap { .. }) => None,
                Some(_) => Some(Action::Clear { visible: false, pending: true }),
            },
            (_, Scope::Phase) => match self.blueprint.nodes[node.0].kind {
                NodeKind::PhaseStart | NodeKind::PhaseEnd => self.phase_action(node, slot, event),
                _ => None,
            },
            (_, Scope::Frame) => self.frame_action(node, slot, event),
        }
    }

    const fn frame_action(&self, node: NodeId, slot: SlotId, event: &EventSpec) -> Option<Action> {
        let (here, waits) = (&self.blueprint.nodes[node.0], self.slots[slot.0].shape.waits);
        match here.kind {
            NodeKind::FrameEnd if waits => Some(Action::EndFrame(self.slots[slot.0].shape)),
            NodeKind::FrameEnd => self.swap(slot, event, true, true),
            NodeKind::PhaseStart | NodeKind::PhaseEnd
                if waits && self.has_cursor_in(slot, here.phase) =>
            {
                match (here.kind, self.blueprint.phase_of(node).max_steps) {
                    (NodeKind::PhaseStart, Some(_)) => {
                        Some(Action::Admit(self.phase_cursor(slot, here.phase)))
                    }
                    (NodeKind::PhaseStart, None) => None,
                    _ => Some(Action::EndPhase),
                }
            }
            _ => None,
        }
    }

    /// For a commit point: the two windows whose events it moves, as bits of `pushed_in`. Those of a
    /// plugin's events are numbered apart.
    pub(crate) const fn swapped_windows(&self, node: NodeId) -> Option<u128> {
        let NodeKind::Commit(_) = self.blueprint.nodes[node.0].kind else { return None };
        let before = &self.nodes[node.0 - 1];
        Some(match before.shows {
            Some(shown) => bit(before.window.0) | bit(shown.0),
            None => bit(before.window.0),
        })
    }

    const fn pass_action(&self, node: NodeId, slot: SlotId, event: &EventSpec) -> Option<Action> {
        let (pending, visible) = match self.blueprint.nodes[node.0].kind {
            NodeKind::Commit(flags)
                if flags.contains(CommitPoint::PassEvents)
                    || self.is_swapped_by_plugin(slot, node) =>
            {
                let (pending, visible) = self.filled_before(node, slot);
                return self.swap(slot, event, pending, visible);
            }
            NodeKind::PhaseStart | NodeKind::PhaseEnd => {
                let phase = self.blueprint.phase_of(node);
                let (pending, visible) = self.filled_before(phase.end, slot);
                match phase.max_steps {
                    // A step's start and the phase's end both follow either a step or none.
                    Some(_) => (pending || self.filled_before(phase.start, slot).0, visible),
                    None if node.0 == phase.end.0 => (pending, visible),
                    None => return None,
                }
            }
            _ => return None,
        };
        if pending || visible { Some(Action::Clear { visible: true, pending }) } else { None }
    }

    /// Whether pass events can be pending, and whether they can be visible, just before `node`.
    const fn filled_before(&self, node: NodeId, slot: SlotId) -> (bool, bool) {
        let pushed_in = self.slots[slot.0].pushed_in;
        let before = NodeId(node.0 - 1);
        let visible =
            matches!(self.shows(slot, before), Some(window) if pushed_in & bit(window.0) != 0);
        (pushed_in & bit(self.window(slot, before).0) != 0, visible)
    }

    const fn phase_action(&self, node: NodeId, slot: SlotId, event: &EventSpec) -> Option<Action> {
        let facts = &self.slots[slot.0];
        let phase = self.blueprint.nodes[node.0].phase;
        match (self.blueprint.nodes[node.0].kind, facts.shape.waits) {
            (NodeKind::PhaseEnd, true) => Some(Action::Route {
                into: self.lane(slot, phase, 1),
                then: self.lane(slot, phase, 2),
            }),
            (NodeKind::PhaseEnd, false) => {
                let pending = facts.pushed_in & bit(self.blueprint.phase_after(phase, 1).0) != 0;
                self.swap(slot, event, pending, facts.pushed_in & bit(phase.0) != 0)
            }
            (_, true) => match self.lane(slot, phase, 0) {
                Some(lane) => Some(Action::Serve { lane, then: self.lane(slot, phase, 1) }),
                None => None,
            },
            (_, false) => None,
        }
    }

    /// The lane of the phase that comes `distance` after `phase`, if that phase has one.
    pub(crate) const fn lane(&self, slot: SlotId, phase: PhaseId, distance: usize) -> Option<Lane> {
        match self.phase_cursor(slot, self.blueprint.phase_after(phase, distance)) {
            Some(cursor) => Some(Lane(cursor.0)),
            None => None,
        }
    }

    /// The cheapest action that swaps two buffers, given which of them can hold events.
    const fn swap(
        &self,
        slot: SlotId,
        event: &EventSpec,
        pending: bool,
        visible: bool,
    ) -> Option<Action> {
        match (pending, visible) {
            (true, discards) => Some(Action::Swap {
                discards,
                grows: matches!(event.overflow, Overflow::Grow)
                    || self.slots[slot.0].shape.stretches,
            }),
            (false, true) => Some(Action::Clear { visible: true, pending: false }),
            (false, false) => None,
        }
    }
}
