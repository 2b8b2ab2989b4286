//! A writer that reaches some readers of a pass or phase event, and can never reach another.

use super::Concern;
use super::states::{States, are_equal};
use crate::analysis::check::finding::Pair;
use crate::analysis::links::{each_link, each_site};
use crate::analysis::tables::LinkId;
use crate::analysis::{Analyser, Analysis};
use crate::blueprint::{NodeId, SlotId, SystemId};

/// What is known of one writer, and holds for the next if that runs alike.
#[derive(Clone, Copy)]
struct Reach {
    writer: LinkId,
    /// How many functions are marked as reached by it.
    functions: usize,
    /// Whether `missed` has been looked for, for a writer that is not a reader too.
    is_searched: bool,
    missed: Option<SystemId>,
}

impl Analyser<'_> {
    /// `functions` is the number of different functions that read the event.
    pub(super) const fn find_missed_readers(
        &mut self,
        event: SlotId,
        functions: usize,
        any: &States<'_>,
    ) {
        let (analysis, facts) = (self.analysis(), self.slots[event.0]);
        let (Some(first), Some(last)) = (facts.readers.first, facts.readers.last) else { return };
        if matches!((analysis.shown_to(event, first), analysis.shown_to(event, last)), (Some(first), Some(last)) if first == last)
        {
            return;
        }
        let (mut next, mut from, mut previous) = (facts.writers.first, first, None);
        while let Some(id) = next {
            let (writer, analysis) = (self.links[id.0].system, self.analysis());
            next = self.links[id.0].next;
            if analysis.allows_loss(writer) {
                continue;
            }
            let mut reach = match previous {
                Some(known @ Reach { writer: other, .. })
                    if analysis.push_alike(event, other, id) =>
                {
                    known
                }
                _ => self.mark_reached(event, id, &mut from),
            };
            let analysis = self.analysis();
            let itself = analysis.reads_itself(event, writer, reach.writer);
            let missed = if reach.functions == 0
                || reach.functions + itself.is_some() as usize == functions
            {
                None
            } else if itself.is_some() {
                analysis.missed_reader(event, reach.writer, itself, any)
            } else {
                if !reach.is_searched {
                    reach.missed = analysis.missed_reader(event, reach.writer, None, any);
                    reach.is_searched = true;
                }
                reach.missed
            };
            if let Some(reader) = missed {
                self.warn(Concern::MissedReader, event, id, reader);
            }
            previous = Some(reach);
        }
    }

    /// Marks the functions that a writer reaches. Writers come in frame order as readers do, so the
    /// search for their batch goes on `from` the reader where the last one began.
    const fn mark_reached(&mut self, event: SlotId, link: LinkId, from: &mut LinkId) -> Reach {
        let (writer, mut functions) = (self.links[link.0].system, 0);
        each_site!(pushed_at in self.analysis(), writer => {
            let batch = self.analysis().batch_pushed(event, pushed_at);
            let mut next = match self.analysis().shown_to(event, *from) {
                Some(shown) if shown < batch => Some(*from),
                _ => self.slots[event.0].readers.first,
            };
            while let Some(id) = next {
                let (reader, analysis) = (self.links[id.0].system, self.analysis());
                next = self.links[id.0].next;
                match analysis.shown_to(event, id) {
                    Some(shown) if shown < batch => *from = id,
                    Some(shown) if shown > batch => break,
                    _ => {
                        let read_at = analysis.read_at(reader);
                        if analysis.meets(Pair { event, writer, pushed_at, reader, read_at })
                            && let Some(last) = analysis.last_listing(event, reader)
                            && !analysis.is_reached(last, link)
                        {
                            self.links[last.0].notes.reached_by = Some(link);
                            functions += 1;
                        }
                    }
                }
            }
        });
        Reach { writer: link, functions, is_searched: false, missed: None }
    }
}

impl Analysis<'_> {
    const fn shown_to(&self, event: SlotId, reader: LinkId) -> Option<usize> {
        self.batch_shown(event, self.read_at(self.links[reader.0].system))
    }

    /// The reader that stands for all the listings of a system's function, if that reads the event.
    const fn last_listing(&self, event: SlotId, system: SystemId) -> Option<LinkId> {
        match self.systems[self.blueprint.function(system).0].notes.last_reader {
            Some((read, last)) if read.0 == event.0 => Some(last),
            _ => None,
        }
    }

    const fn is_reached(&self, last_listing: LinkId, writer: LinkId) -> bool {
        matches!(self.links[last_listing.0].notes.reached_by, Some(by) if by.0 == writer.0)
    }

    /// The writer's own function, if that reads the event and is not marked as reached.
    const fn reads_itself(&self, event: SlotId, writer: SystemId, marks: LinkId) -> Option<LinkId> {
        // Outside passes, a type's path is another method of it.
        match (self.blueprint.systems[writer.0].place.pass(), self.last_listing(event, writer)) {
            (Some(_), Some(own)) if !self.is_reached(own, marks) => Some(own),
            _ => None,
        }
    }

    const fn pass_of(&self, link: LinkId) -> Option<NodeId> {
        self.blueprint.systems[self.links[link.0].system.0].place.pass()
    }

    /// Whether two writers are sure to reach the same readers.
    const fn push_alike(&self, event: SlotId, one: LinkId, other: LinkId) -> bool {
        let (Some(one), Some(other)) = (self.pass_of(one), self.pass_of(other)) else {
            return false;
        };
        self.batch_pushed(event, one) == self.batch_pushed(event, other)
            && self.nodes[one.0].applications == self.nodes[other.0].applications
            && are_equal(self.filters(one), self.filters(other))
    }

    const fn missed_reader(
        &self,
        event: SlotId,
        writer: LinkId,
        itself: Option<LinkId>,
        any: &States<'_>,
    ) -> Option<SystemId> {
        let mut writing = *any;
        if let Some(pass) = self.pass_of(writer)
            && !writing.keep_passing(self.filters(pass))
        {
            return None;
        }
        each_link!(reader in self, self.slots[event.0].readers => {
            if let Some(function) = self.last_listing(event, reader.system)
                && !self.is_reached(function, writer)
                && !matches!(itself, Some(own) if own.0 == function.0)
                && !self.allows_loss(reader.system)
                && writing.can_pass(self.filters(self.read_at(reader.system)))
            {
                return Some(reader.system);
            }
        });
        None
    }
}
