//! One event that can reach two listings of the same function.
//!
//! That depends on the filters of the writer and of both readers, and on the order in which they are
//! tested. So one event is followed from phase to phase, with the states that could have let it through.

use super::Concern;
use super::states::{States, outside};
use crate::analysis::check::finding::Pair;
use crate::analysis::links::{each_link, each_site};
use crate::analysis::{Analyser, Analysis};
use crate::blueprint::{EventSpec, NodeId, NodeKind, Phase, Place, Scope, SlotId, SystemId};
use crate::util::each;

/// By this frame after its push, an event has reached all but fixed phases. To wait longer for a step
/// opens no new way.
const LAST_FRAME: usize = 2;

impl Analyser<'_> {
    pub(super) const fn find_repeated(
        &mut self,
        slot: SlotId,
        event: &EventSpec,
        any: &States<'_>,
    ) {
        let mut next = self.slots[slot.0].readers.first;
        while let Some(id) = next {
            let link = self.links[id.0];
            next = link.next;
            let mut earlier = link.notes.earlier_listing;
            while let Some(other) = earlier {
                let (analysis, other) = (self.analysis(), self.links[other.0]);
                earlier = other.notes.earlier_listing;
                let listings = [other.system, link.system];
                match (
                    analysis.batch_shown(slot, analysis.read_at(other.system)),
                    analysis.batch_shown(slot, analysis.read_at(link.system)),
                ) {
                    (Some(one), Some(other))
                        if one == other && analysis.minds_repeats(link.system) => {}
                    _ => break,
                }
                if other.system.0 != link.system.0
                    && analysis.minds_repeats(other.system)
                    && analysis.share_an_event(slot, event, listings, any)
                {
                    self.warn(Concern::Repeated, slot, id, other.system);
                    break;
                }
            }
        }
    }
}

impl Analysis<'_> {
    const fn minds_repeats(&self, reader: SystemId) -> bool {
        let reader = &self.blueprint.systems[reader.0];
        !reader.allow.repeated_events && matches!(reader.place, Place::Pass(_))
    }

    /// The two `readers` are in frame order, and are shown the same batch.
    const fn share_an_event(
        &self,
        slot: SlotId,
        event: &EventSpec,
        readers: [SystemId; 2],
        any: &States<'_>,
    ) -> bool {
        let passes = [self.read_at(readers[0]), self.read_at(readers[1])];
        let held =
            [self.blueprint.is_held(readers[0], slot), self.blueprint.is_held(readers[1], slot)];
        // The usual loop lists a function once for each of some states. Only a stream that is pushed
        // between two such listings can reach both.
        let are_alternatives = !held[0]
            && !held[1]
            && self.are_alternatives(passes[0], passes[1])
            && self.blueprint.repeats(passes[0]).is_some()
                == self.blueprint.repeats(passes[1]).is_some();
        if are_alternatives && !matches!(event.scope, Scope::Stream) {
            return false;
        }
        each!(side in 0, 1 + event.within.is_some() as usize => {
            let (mut free, side) = (*any, match event.within {
                Some(mask) if side == 1 => Some(outside(mask)),
                inside => inside,
            });
            if matches!(side, Some(side) if !free.keep(side))
                || !free.can_pass(self.filters(passes[0]))
                || !free.can_pass(self.filters(passes[1]))
            {
                continue;
            }
            // A held reader gets the event in some later frame, whatever happens until then.
            let due = [if held[0] { None } else { Some(passes[0]) }, if held[1] { None } else { Some(passes[1]) }];
            let start = Journey { analysis: self, scope: event.scope, free: &free, states: free, at: NodeId::STARTUP, due };
            if event.external && start.arrives(1, 0) {
                return true;
            }
            each_link!(writer in self, self.slots[slot.0].writers => {
                if matches!(side, Some(side) if self.kept_by_hook(writer.system, side) & side.bits == 0) {
                    continue;
                }
                each_site!(pushed_at in self, writer.system => {
                    let pair = Pair { event: slot, writer: writer.system, pushed_at, reader: readers[0], read_at: passes[0] };
                    let is_first = [
                        pair.is_pushed_first(),
                        Pair { reader: readers[1], read_at: passes[1], ..pair }.is_pushed_first(),
                    ];
                    if !(are_alternatives && is_first[0] == is_first[1])
                        && self.is_in_time(pair)
                        && start.arrives_from(pushed_at, is_first)
                    {
                        return true;
                    }
                });
            });
        });
        false
    }
}

/// An event on its way to two readers.
#[derive(Clone, Copy)]
struct Journey<'a> {
    analysis: &'a Analysis<'a>,
    scope: Scope,
    /// The states that can follow a change which does not discard the event.
    free: &'a States<'a>,
    /// The states that there can be at the node `at`.
    states: States<'a>,
    at: NodeId,
    /// The passes of the readers that have not had it yet.
    due: [Option<NodeId>; 2],
}

impl Journey<'_> {
    /// Begins at a push, which `is_first` says to come before each reader.
    const fn arrives_from(mut self, pushed_at: NodeId, is_first: [bool; 2]) -> bool {
        let blueprint = &self.analysis.blueprint;
        let (node, phase) = (&blueprint.nodes[pushed_at.0], blueprint.phase_of(pushed_at));
        if let NodeKind::Startup | NodeKind::FrameStart = node.kind {
            return self.arrives(0, 0);
        }
        self.at = pushed_at;
        if !self.states.keep_passing(self.analysis.filters(pushed_at))
            || (matches!(self.scope, Scope::Pass | Scope::Stream) && !self.read(phase, is_first))
        {
            return false;
        }
        // If the frame has another step, that is the easiest way to this phase's readers.
        if phase.can_repeat() && self.scope.crosses_frames() {
            (self.states, self.at) = (*self.free, phase.start);
            if !self.read(phase, [true; 2]) {
                return false;
            }
        }
        self.advance(phase.end);
        self.arrives(0, node.phase.0 + 1)
    }

    /// Goes on just before a phase, `frame` frames after the push.
    const fn arrives(mut self, mut frame: usize, mut next_phase: usize) -> bool {
        let phases = self.analysis.blueprint.phases;
        while !matches!(self.due, [None, None]) {
            if next_phase == phases.len() {
                (frame, next_phase) = (frame + 1, 0);
                (self.states, self.at) = (*self.free, NodeId::STARTUP);
            }
            let phase = &phases[next_phase];
            next_phase += 1;
            self.advance(phase.start);
            let is_shown = frame > 0 || !matches!(self.scope, Scope::Frame);
            if phase.max_steps.is_none() {
                if is_shown && !self.read(phase, [true; 2]) {
                    return false;
                }
            } else if self.is_due(0, phase) || self.is_due(1, phase) {
                if !self.states.keep_passing([phase.filter, &[]]) {
                    return false;
                }
                let stepless = Self { at: phase.end, ..self };
                if frame < LAST_FRAME && stepless.arrives(frame, next_phase) {
                    return true;
                }
                if !self.read(phase, [true; 2]) {
                    return false;
                }
            } else if !self.states.can_pass([phase.filter, &[]]) {
                // It runs no step, and so applies no state.
                self.at = phase.end;
            }
            self.advance(phase.end);
        }
        true
    }

    const fn is_due(&self, reader: usize, phase: &Phase<'_>) -> bool {
        matches!(self.due[reader], Some(pass) if phase.start.0 < pass.0 && pass.0 < phase.end.0)
    }

    /// Runs those of the `chosen` readers that are due in `phase`, and tells whether they can run.
    const fn read(&mut self, phase: &Phase<'_>, chosen: [bool; 2]) -> bool {
        each!(reader in 0, 2 => {
            if chosen[reader] && self.is_due(reader, phase) && let Some(pass) = self.due[reader].take() {
                self.advance(pass);
                if !self.states.keep_passing(self.analysis.filters(pass)) {
                    return false;
                }
            }
        });
        true
    }

    const fn advance(&mut self, to: NodeId) {
        let nodes = self.analysis.nodes;
        if nodes[to.0].applications > nodes[self.at.0].applications {
            self.states = *self.free;
        }
        self.at = to;
    }
}
