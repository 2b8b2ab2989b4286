//! A held reader that is skipped while its events go on being pushed, and go on being read by another.

use super::Concern;
use super::states::{States, are_equal};
use crate::analysis::tables::{LinkId, LinkList};
use crate::analysis::{Analyser, Analysis};
use crate::blueprint::{EventSpec, NodeId, Overflow, SlotId, SystemId};

/// What some systems need in order to run.
#[derive(Clone, Copy)]
struct Running<'a> {
    states: States<'a>,
    /// Whether they leave the held reader's phase free to be paused.
    can_pause: bool,
}

impl Analyser<'_> {
    pub(super) const fn find_starved(&mut self, slot: SlotId, event: &EventSpec, any: &States<'_>) {
        if matches!(event.overflow, Overflow::Grow) {
            return;
        }
        let (facts, mut unlike) = (self.slots[slot.0], None);
        let (mut next, any) = (facts.readers.first, &Running { states: *any, can_pause: true });
        while let Some(id) = next {
            let link = self.links[id.0];
            next = link.next;
            if !link.is_held || self.analysis().allows_loss(link.system) {
                continue;
            }
            let (mut writers, readers) = match unlike {
                Some(lists) => lists,
                None => (self.list_unlike(facts.writers), self.list_unlike(facts.readers)),
            };
            unlike = Some((writers, readers));
            let analysis = self.analysis();
            let held = analysis.read_at(link.system);
            // The host can send in any state.
            let mut starved =
                if event.external { analysis.runs_without(held, readers, any) } else { None };
            while let (None, Some(writer)) = (starved, writers) {
                writers = analysis.links[writer.0].notes.next_unlike;
                if let Some(writing) = analysis.states_without(held, writer, any) {
                    starved = analysis.runs_without(held, readers, &writing);
                }
            }
            if let Some(reader) = starved {
                self.warn(Concern::Starved, slot, id, reader);
            }
        }
    }

    /// Lists one of the systems in passes for each way of being skipped, and returns the first.
    const fn list_unlike(&mut self, links: LinkList) -> Option<LinkId> {
        let (mut first, mut next): (Option<LinkId>, _) = (None, links.first);
        'links: while let Some(id) = next {
            let (system, analysis) = (self.links[id.0].system, self.analysis());
            next = self.links[id.0].next;
            let (Some(pass), false) =
                (analysis.blueprint.systems[system.0].place.pass(), analysis.allows_loss(system))
            else {
                continue;
            };
            let (mut last, mut listed) = (None, first);
            while let Some(known) = listed {
                if analysis
                    .are_skipped_alike(pass, analysis.read_at(analysis.links[known.0].system))
                {
                    continue 'links;
                }
                (last, listed) = (listed, analysis.links[known.0].notes.next_unlike);
            }
            match last {
                Some(last) => self.links[last.0].notes.next_unlike = Some(id),
                None => first = Some(id),
            }
        }
        first
    }
}

impl Analysis<'_> {
    /// Whether `pass` has a pace that does not stop `other`.
    const fn pauses_without(&self, pass: NodeId, other: NodeId) -> bool {
        let (phase, other) = (self.blueprint.phase_of(pass), self.blueprint.phase_of(other));
        phase.pace.is_some() && phase.start.0 != other.start.0
    }

    const fn are_skipped_alike(&self, one: NodeId, other: NodeId) -> bool {
        are_equal(self.filters(one), self.filters(other))
            && !self.pauses_without(one, other)
            && !self.pauses_without(other, one)
    }

    /// Those of `among` in which a system runs, if `held` can be skipped meanwhile.
    const fn states_without<'a>(
        &self,
        held: NodeId,
        link: LinkId,
        among: &Running<'a>,
    ) -> Option<Running<'a>> {
        let pass = self.read_at(self.links[link.0].system);
        let mut running = *among;
        running.can_pause &= self.pauses_without(held, pass);
        let is_possible = running.states.keep_passing(self.filters(pass))
            && (running.can_pause || running.states.can_fail(self.filters(held)));
        if is_possible { Some(running) } else { None }
    }

    const fn runs_without(
        &self,
        held: NodeId,
        mut readers: Option<LinkId>,
        among: &Running<'_>,
    ) -> Option<SystemId> {
        while let Some(reader) = readers {
            if self.states_without(held, reader, among).is_some() {
                return Some(self.links[reader.0].system);
            }
            readers = self.links[reader.0].notes.next_unlike;
        }
        None
    }
}
