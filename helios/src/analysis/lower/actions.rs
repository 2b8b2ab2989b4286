//! Decides what each node does to each event channel. A channel that must be empty is left alone.

use super::shape::bit;
use crate::analysis::Analysis;
use crate::blueprint::CommitPoint;
use crate::blueprint::{EventSpec, Kind, NodeId, NodeKind, Overflow, PhaseId, Scope, SlotId};
use crate::channel::{Action, Lane};

impl Analysis<'_> {
    pub(crate) const fn action(&self, node: NodeId, slot: SlotId) -> Option<Action> {
        let Kind::Event(event) = &self.blueprint.slots[slot.0].kind else { return None };
        let facts = &self.slots[slot.0];
        if facts.pushed_in == 0 && !event.external && !facts.shape.waits {
            return None;
        }
        match (event.scope, &self.blueprint.nodes[node.0].kind) {
            (Scope::Pass, _) => self.pass_action(node, slot, event),
            (Scope::Phase, NodeKind::PhaseStart | NodeKind::PhaseEnd) => {
                self.phase_action(node, slot, event)
            }
            (Scope::Frame, NodeKind::FrameEnd) if facts.shape.waits => Some(Action::Publish),
            (Scope::Frame, NodeKind::FrameEnd) => swap(event, true, true),
            (Scope::Frame, kind @ (NodeKind::PhaseStart | NodeKind::PhaseEnd))
                if facts.shape.waits && self.blueprint.phase_of(node).max_steps.is_some() =>
            {
                let cursor = self.phase_cursor(slot, self.blueprint.nodes[node.0].phase);
                match kind {
                    _ if cursor.is_none() && !event.hold => None,
                    NodeKind::PhaseStart => Some(Action::Admit(cursor)),
                    _ => Some(Action::ShowBatch),
                }
            }
            _ => None,
        }
    }

    /// For a commit point: the two windows whose events it moves, as bits of `pushed_in`.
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
            NodeKind::Commit(flags) if flags.contains(CommitPoint::PassEvents) => {
                let (pending, visible) = self.filled_before(node, slot);
                return swap(event, pending, visible);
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
        match (pending, visible) {
            (true, _) => Some(Action::Clear),
            (false, true) => Some(Action::Discard),
            (false, false) => None,
        }
    }

    /// Whether pass events can be pending, and whether they can be visible, just before `node`.
    const fn filled_before(&self, node: NodeId, slot: SlotId) -> (bool, bool) {
        let pushed_in = self.slots[slot.0].pushed_in;
        let facts = &self.nodes[node.0 - 1];
        let visible = matches!(facts.shows, Some(window) if pushed_in & bit(window.0) != 0);
        (pushed_in & bit(facts.window.0) != 0, visible)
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
                swap(event, pending, facts.pushed_in & bit(phase.0) != 0)
            }
            (_, true) => match self.lane(slot, phase, 0) {
                Some(lane) => Some(Action::Serve { lane, then: self.lane(slot, phase, 1) }),
                None => None,
            },
            (_, false) => None,
        }
    }

    pub(crate) const fn lane(&self, slot: SlotId, phase: PhaseId, distance: usize) -> Option<Lane> {
        match self.phase_cursor(slot, self.blueprint.phase_after(phase, distance)) {
            Some(cursor) => Some(Lane(cursor.0)),
            None => None,
        }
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
