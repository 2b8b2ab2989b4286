//! Checks that every reader can see an event, and that every writer can reach a reader.

use super::finding::{Finding, Pair, Side};
use crate::analysis::Analyser;
use crate::analysis::Analysis;
use crate::analysis::links::{each_link, each_site};
use crate::analysis::tables::{LinkId, LinkList};
use crate::blueprint::{EventSpec, Kind, NodeId, Place, SlotId, SystemId};
use crate::util::each;

/// How many readers or writers of one event are diagnosed. Each is compared with all its counterparts,
/// and the rest mostly share a cause with these.
const MAX_DIAGNOSES: usize = 4;

impl Analyser<'_> {
    pub(crate) const fn check_flow(&mut self) {
        let mut any_states = None;
        each!(index in 0, self.blueprint.slots.len() => {
            let Kind::Event(event) = &self.blueprint.slots[index].kind else { continue };
            let (slot, facts) = (SlotId(index), &self.slots[index]);
            if facts.readers.first.is_none() {
                let is_unread = !event.external && facts.writers.first.is_some() && !facts.has_listeners;
                self.slots[index].unread = is_unread && self.blueprint.plugins.of_slot(slot).is_none() && self.minds_lost_events(slot, event);
                continue;
            }
            // The host both writes and reads an `extern` event. A writer and a reader that miss each
            // other are one mistake, told at the reader.
            let has_error = !event.external
                && ((!event.allow.empty_readers && self.check_readers(slot))
                    || (!event.allow.lost_events && self.check_writers(slot)));
            if !has_error {
                self.find_warnings(slot, event, &mut any_states);
            }
        });
    }

    const fn minds_lost_events(&self, slot: SlotId, event: &EventSpec) -> bool {
        if !event.allow.lost_events {
            let analysis = self.analysis();
            each_link!(writer in analysis, analysis.slots[slot.0].writers => {
                let writer = &analysis.blueprint.systems[writer.system.0];
                if !writer.allow.lost_events && !matches!(writer.place, Place::Shutdown) {
                    return true;
                }
            });
        }
        false
    }

    /// Returns whether it found a mistake.
    const fn check_readers(&mut self, event: SlotId) -> bool {
        let facts = self.slots[event.0];
        let mut writers = Search::new(facts.writers);
        let (mut reported, mut diagnoses) = (None, 0);
        let mut next = facts.readers.first;
        while let (Some(id), ..MAX_DIAGNOSES) = (next, diagnoses) {
            let reader = self.links[id.0].system;
            next = self.links[id.0].next;
            let analysis = self.analysis();
            if analysis.blueprint.systems[reader.0].allow.empty_readers
                || analysis.finds_writer(event, reader, &mut writers)
            {
                continue;
            }
            let finding = analysis.diagnose_reader(event, reader);
            // A plugin cannot know whether its users will write its event.
            if let Finding::Unwritten(_) | Finding::WriterNeverRuns(..) = finding
                && analysis.blueprint.plugins.of_slot(event).is_some()
                && analysis.blueprint.plugins.of_system(reader).is_some()
            {
                continue;
            }
            if !matches!(reported, Some(earlier) if finding.has_cause_of(earlier)) {
                self.report(reader, finding);
            }
            reported = Some(finding);
            diagnoses += 1;
        }
        reported.is_some()
    }

    /// Returns whether it found a mistake.
    const fn check_writers(&mut self, event: SlotId) -> bool {
        let facts = self.slots[event.0];
        let mut readers = Search::new(facts.readers);
        let (mut next, mut diagnoses) = (facts.writers.first, 0);
        while let (Some(id), ..MAX_DIAGNOSES) = (next, diagnoses) {
            let writer = self.links[id.0].system;
            next = self.links[id.0].next;
            let analysis = self.analysis();
            if analysis.blueprint.systems[writer.0].allow.lost_events {
                continue;
            }
            let (mut reaches, mut misses) = (false, false);
            each_site!(pushed_at in analysis, writer => {
                let found = analysis.finds_reader(event, writer, pushed_at, &mut readers);
                reaches |= found;
                misses |= !found;
            });
            if misses && reaches {
                self.systems[writer.0].partly_lost = Some(event);
            } else if misses
                && let Some((pair, miss)) = analysis.closest(event, Side::Writer, writer)
            {
                self.report(writer, Finding::Missed(Side::Writer, pair, miss));
                diagnoses += 1;
            }
        }
        diagnoses > 0
    }

    const fn report(&mut self, system: SystemId, finding: Finding) {
        if self.systems[system.0].finding.is_none() {
            self.systems[system.0].finding = Some(finding);
        }
    }
}

/// Goes once round a chain, starting at the link where the last search succeeded.
///
/// Readers and writers are both in frame order, so in a correct loop the next match is close by
/// and checking an event takes time linear in its users.
struct Search {
    list: LinkList,
    start: Option<LinkId>,
}

impl Search {
    const fn new(list: LinkList) -> Self {
        Self { list, start: list.first }
    }

    const fn after(&self, analysis: &Analysis<'_>, id: LinkId) -> Option<LinkId> {
        let next = match analysis.links[id.0].next {
            None => self.list.first,
            next => next,
        };
        match (next, self.start) {
            (Some(next), Some(start)) if next.0 != start.0 => Some(next),
            _ => None,
        }
    }
}

impl Analysis<'_> {
    const fn finds_writer(&self, event: SlotId, reader: SystemId, search: &mut Search) -> bool {
        let mut next = search.start;
        while let Some(id) = next {
            if self.reaches(event, self.links[id.0].system, reader) {
                search.start = next;
                return true;
            }
            next = search.after(self, id);
        }
        false
    }

    const fn finds_reader(
        &self,
        event: SlotId,
        writer: SystemId,
        pushed_at: NodeId,
        search: &mut Search,
    ) -> bool {
        let mut next = search.start;
        while let Some(id) = next {
            let reader = self.links[id.0].system;
            let read_at = self.read_at(reader);
            if self.meets(Pair { event, writer, pushed_at, reader, read_at }) {
                search.start = next;
                return true;
            }
            next = search.after(self, id);
        }
        false
    }
}
