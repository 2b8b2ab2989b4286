//! An event that waits between two steps of a fixed phase, where a pause would destroy it.

use super::Concern;
use super::states::States;
use crate::analysis::check::finding::Pair;
use crate::analysis::links::{each_link, each_site};
use crate::analysis::{Analyser, Analysis};
use crate::blueprint::{EventSpec, NodeId, PhaseId, Place, Scope, SlotId, SystemId};

/// A writer, and the last node at which it runs in one phase's step.
type Push = (SystemId, NodeId);

impl Analyser<'_> {
    pub(super) const fn find_lost_in_pause(
        &mut self,
        slot: SlotId,
        event: &EventSpec,
        any: &States<'_>,
    ) {
        let (mut next, mut phase, mut last_push) = (self.slots[slot.0].readers.first, None, None);
        while let Some(id) = next {
            let (link, analysis) = (self.links[id.0], self.analysis());
            next = link.next;
            if link.is_held || analysis.allows_loss(link.system) {
                continue;
            }
            let here = analysis.blueprint.nodes[analysis.read_at(link.system).0].phase;
            if !matches!(phase.replace(here), Some(before) if before.0 == here.0) {
                let destroys = analysis.pause_destroys(slot, event, here, any);
                last_push = if destroys { analysis.last_push(slot, here, any) } else { None };
            }
            if let Some(last) = last_push
                && let Some(writer) =
                    analysis.awaited_writer(slot, event.scope, link.system, last, any)
            {
                self.warn(Concern::LostInPause, slot, id, writer);
            }
        }
    }
}

impl Analysis<'_> {
    /// Whether the phase can be stopped in a way that loses what waits, and that is not declared.
    const fn pause_destroys(
        &self,
        slot: SlotId,
        event: &EventSpec,
        id: PhaseId,
        any: &States<'_>,
    ) -> bool {
        let phase = &self.blueprint.phases[id.0];
        let is_own = matches!(self.slots[slot.0].only_pushed_in, Some(only) if only.0 == id.0);
        let mut kept_in = *any;
        let is_kept = match event.within {
            Some(mask) => kept_in.keep(mask),
            None => true,
        };
        phase.max_steps.is_some()
            && ((phase.pace.is_some() && !is_own)
                || (is_kept && kept_in.can_fail([phase.filter, &[]])))
    }

    const fn last_push(&self, event: SlotId, phase: PhaseId, any: &States<'_>) -> Option<Push> {
        let mut last: Option<Push> = None;
        each_link!(writer in self, self.slots[event.0].writers => {
            if let Some(push) = self.push_in_step(writer.system, phase, any)
                && !matches!(last, Some((_, later)) if later.0 > push.1.0)
            {
                last = Some(push);
            }
        });
        last
    }

    /// Managers and hooks run in steps too, but count as outside the phase.
    const fn push_in_step(
        &self,
        writer: SystemId,
        phase: PhaseId,
        any: &States<'_>,
    ) -> Option<Push> {
        let (phase, mut last) = (&self.blueprint.phases[phase.0], None);
        if self.allows_loss(writer)
            || matches!(self.blueprint.systems[writer.0].place, Place::Manager | Place::Hook(_))
        {
            return None;
        }
        each_site!(node in self, writer => {
            if phase.start.0 < node.0 && node.0 < phase.end.0 && any.can_pass(self.filters(node)) {
                last = Some((writer, node));
            }
        });
        last
    }

    /// A writer of the reader's own phase, whose events reach it only in the next step.
    const fn awaited_writer(
        &self,
        event: SlotId,
        scope: Scope,
        reader: SystemId,
        last: Push,
        any: &States<'_>,
    ) -> Option<SystemId> {
        let read_at = self.read_at(reader);
        let mut pair = Pair { event, writer: last.0, pushed_at: last.1, reader, read_at };
        if !waits(pair, scope) || !self.is_in_time(pair) || !any.can_pass(self.filters(read_at)) {
            return None;
        }
        if self.meets(pair) {
            return Some(pair.writer);
        }
        // The event's `in` keeps the last writer from this reader, but perhaps not the others.
        let phase = self.blueprint.nodes[read_at.0].phase;
        each_link!(writer in self, self.slots[event.0].writers => {
            let Some(push) = self.push_in_step(writer.system, phase, any) else { continue };
            (pair.writer, pair.pushed_at) = push;
            if waits(pair, scope) && self.meets(pair) {
                return Some(pair.writer);
            }
        });
        None
    }
}

const fn waits(pair: Pair, scope: Scope) -> bool {
    !(matches!(scope, Scope::Stream) && pair.is_pushed_first())
}
