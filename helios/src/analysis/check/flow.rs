//! Checks that every reader can see an event, and that every writer can reach a reader.

use super::finding::{Finding, Pair, Side};
use crate::analysis::Analyser;
use crate::analysis::Analysis;
use crate::analysis::links::{each_link, each_site};
use crate::analysis::tables::{LinkId, LinkList};
use crate::blueprint::{
    EventSpec, Kind, Mask, NodeId, NodeKind, Place, Scope, SlotId, StateId, SystemId,
};
use crate::util::each;

impl Analyser<'_> {
    pub(crate) const fn check_flow(&mut self) {
        each!(index in 0, self.blueprint.slots.len() => {
            let Kind::Event(event) = &self.blueprint.slots[index].kind else { continue };
            // The host both writes and reads an `extern` event.
            if event.external {
                continue;
            }
            let facts = &self.slots[index];
            if facts.readers.first.is_none() {
                let is_unread = facts.writers.first.is_some() && !facts.has_listeners;
                self.slots[index].unread = is_unread && self.minds_lost_events(SlotId(index), event);
            } else {
                // A writer and a reader that miss each other are one mistake, told at the reader.
                let reported = !event.allow.empty_readers && self.check_readers(SlotId(index));
                if !reported && !event.allow.lost_events {
                    self.check_writers(SlotId(index));
                }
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
        let mut reported = None;
        let mut next = facts.readers.first;
        while let Some(id) = next {
            let reader = self.links[id.0].system;
            next = self.links[id.0].next;
            let analysis = self.analysis();
            if analysis.blueprint.systems[reader.0].allow.empty_readers
                || analysis.finds_writer(event, reader, &mut writers)
            {
                continue;
            }
            let finding = analysis.diagnose_reader(event, reader);
            if !matches!(reported, Some(earlier) if finding.has_cause_of(earlier)) {
                self.report(reader, finding);
            }
            reported = Some(finding);
        }
        reported.is_some()
    }

    const fn check_writers(&mut self, event: SlotId) {
        let facts = self.slots[event.0];
        let mut readers = Search::new(facts.readers);
        let mut next = facts.writers.first;
        while let Some(id) = next {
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
            }
        }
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
        let read_at = self.read_at(reader);
        let mut next = search.start;
        while let Some(id) = next {
            let writer = self.links[id.0].system;
            each_site!(pushed_at in self, writer => {
                if self.meets(Pair { event, writer, pushed_at, reader, read_at }) {
                    search.start = next;
                    return true;
                }
            });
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

    const fn meets(&self, pair: Pair) -> bool {
        self.is_in_time(pair)
            && self.excluding_state(pair).is_none()
            && self.discarding_state(pair).is_none()
    }

    /// The state that must cross the event's `in` mask on the way from the writer to the reader.
    pub(crate) const fn discarding_state(&self, pair: Pair) -> Option<StateId> {
        let Some(EventSpec { within: Some(mask), .. }) = self.blueprint.event(pair.event) else {
            return None;
        };
        let (Some(writes), Some(reads)) = (
            self.admitted_at(pair.pushed_at, mask.state),
            self.admitted_at(pair.read_at, mask.state),
        ) else {
            return None;
        };
        let both_inside = writes & mask.bits != 0 && reads & mask.bits != 0;
        let both_outside = writes & !mask.bits != 0 && reads & !mask.bits != 0;
        if both_inside || both_outside { None } else { Some(mask.state) }
    }

    /// The variants of `state` in which a pass runs, if it is one and its filters name that state.
    const fn admitted_at(&self, node: NodeId, state: StateId) -> Option<u64> {
        match &self.blueprint.nodes[node.0].kind {
            NodeKind::Pass(pass) => {
                admitted([self.blueprint.phase_of(node).filter, pass.filter], state)
            }
            _ => None,
        }
    }

    /// Whether the events are visible when the reader's pass comes, filters aside.
    pub(crate) const fn is_in_time(&self, pair: Pair) -> bool {
        let pushed = &self.nodes[pair.pushed_at.0];
        match self.blueprint.slots[pair.event.0].kind {
            Kind::Event(EventSpec { scope: Scope::Pass, .. }) => matches!(
                self.nodes[pair.read_at.0].shows,
                Some(window) if window.0 == pushed.window.0
            ),
            Kind::Event(EventSpec { scope: Scope::Phase, .. }) => {
                pushed.feeds.0 == self.blueprint.nodes[pair.read_at.0].phase.0
            }
            _ => true,
        }
    }

    /// A state that cannot let both the writer and the reader run, and cannot change in between.
    pub(crate) const fn excluding_state(&self, pair: Pair) -> Option<StateId> {
        let nodes = self.blueprint.nodes;
        let (NodeKind::Pass(writer), NodeKind::Pass(reader), Kind::Event(event)) = (
            &nodes[pair.pushed_at.0].kind,
            &nodes[pair.read_at.0].kind,
            &self.blueprint.slots[pair.event.0].kind,
        ) else {
            return None;
        };
        let writer_phase = &self.blueprint.phases[nodes[pair.pushed_at.0].phase.0];
        let reader_phase = &self.blueprint.phases[nodes[pair.read_at.0].phase.0];
        let (tested_at, reader_filter): (_, &[Mask]) = match (event.scope, reader_phase.max_steps) {
            (Scope::Pass, _) => (pair.read_at, reader.filter),
            _ if self.blueprint.is_held(pair.reader, pair.event) => return None,
            (Scope::Stream, _)
                if writer_phase.start.0 == reader_phase.start.0
                    && pair.pushed_at.0 < pair.read_at.0 =>
            {
                (pair.read_at, reader.filter)
            }
            // The events cross the start of a frame, where states are applied.
            _ if writer_phase.start.0 >= reader_phase.start.0 => return None,
            (Scope::Frame, None) => return None,
            (_, None) => (pair.read_at, reader.filter),
            // They can wait through frames without a step, unless the phase's own filter fails.
            (_, Some(_)) => (reader_phase.start, &[]),
        };
        let nodes = self.nodes;
        if nodes[tested_at.0].applications > nodes[pair.pushed_at.0].applications {
            return None;
        }
        disjoint([writer_phase.filter, writer.filter], [reader_phase.filter, reader_filter])
    }

    /// Whether a pass's filters and its phase's let no state through. A mask that is empty by itself,
    /// such as `!Mode::Any`, switches a pass off on purpose and does not count.
    pub(crate) const fn filters_contradict(&self, node: NodeId) -> bool {
        let NodeKind::Pass(pass) = &self.blueprint.nodes[node.0].kind else { return false };
        let filters = [self.blueprint.phase_of(node).filter, pass.filter];
        each!(filter in filters.as_slice() => {
            each!(mask in *filter => {
                if mask.bits == 0 {
                    return false;
                }
            });
        });
        disjoint(filters, filters).is_some()
    }
}

const fn disjoint(writer: [&[Mask]; 2], reader: [&[Mask]; 2]) -> Option<StateId> {
    each!(filter in writer.as_slice() => {
        each!(mask in *filter => {
            if let (Some(writes), Some(reads)) =
                (admitted(writer, mask.state), admitted(reader, mask.state))
                && writes & reads == 0
            {
                return Some(mask.state);
            }
        });
    });
    None
}

/// The variants of `state` that a phase's and a pass's filters let through, if they name it.
pub(crate) const fn admitted(filters: [&[Mask]; 2], state: StateId) -> Option<u64> {
    let mut bits = None;
    each!(filter in filters.as_slice() => {
        each!(mask in *filter => {
            if mask.state.0 == state.0 {
                bits = match bits {
                    Some(so_far) => Some(so_far & mask.bits),
                    None => Some(mask.bits),
                };
            }
        });
    });
    bits
}
