//! Fits the events of a file to this loop's channel, whose readers and writers may have changed.
//!
//! A frame skips the swaps of a buffer that the analysis knows to be empty. So an event that this
//! loop could not hold between frames, and that no reader of it could get, is left out.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{SavedChannel, Stretch};
use crate::blueprint::{
    CursorId, NodeId, NodeKind, Overflow, PhaseId, Place, Scope, SlotId, SystemId,
};
use crate::channel::{Recipients, Target, Usage};
use crate::encoding::{Cause, Checksum, Format, Raw};
use crate::save::names::{ListingName, StoredNames, listing_names};

pub(super) struct Channel {
    pub(super) target: Target,
    pub(super) scope: Scope,
    overflow: Overflow,
    pub(super) readers: Vec<Reader>,
    is_external: bool,
    declared_capacity: usize,
    can_show: bool,
    can_be_pending: bool,
}

pub(super) struct Reader {
    name: ListingName,
    pub(super) stored: String,
    in_format_one: String,
    /// Only a reader whose events can wait has one.
    cursor: Option<CursorId>,
}

impl Reader {
    pub(super) fn waiting<'a>(&self, recipients: &'a Recipients) -> Option<&'a Range<usize>> {
        recipients.waiting[self.cursor?.0].as_ref()
    }
}

impl Channel {
    pub(super) fn new<L: StoredNames>(slot: SlotId) -> Self {
        let (analysis, facts) = (L::ANALYSIS, &L::ANALYSIS.slots[slot.0]);
        let Some(spec) = analysis.blueprint.event(slot) else { unreachable!() };
        let links = |first| {
            core::iter::successors(first, |id: &crate::analysis::LinkId| analysis.links[id.0].next)
                .map(|id| analysis.links[id.0])
        };
        let names =
            |format| listing_names::<L>(format, links(facts.readers.first).map(|link| link.system));
        let readers = names(Format::LATEST)
            .into_iter()
            .zip(names(Format::One))
            .zip(links(facts.readers.first));
        let readers = readers.map(|((name, first), link)| Reader {
            stored: name.stored(),
            name,
            in_format_one: first.stored(),
            cursor: link.cursor,
        });
        let sites = || {
            links(facts.writers.first).flat_map(move |link| {
                let after = move |node: &NodeId| analysis.first_site(link.system, node.0 + 1);
                core::iter::successors(analysis.first_site(link.system, 0), after)
            })
        };
        // The flush that ends the last phase comes after its swaps, but before the frame's.
        let is_last = |node: NodeId| matches!(analysis.blueprint.nodes.get(node.0 + 1), Some(next) if matches!(next.kind, NodeKind::FrameEnd));
        // The analysis counts the `enter` hooks of start-up with those of the frame's start.
        let is_hook =
            |system: SystemId| matches!(analysis.blueprint.systems[system.0].place, Place::Hook(_));
        let in_startup = sites().any(|node| node == NodeId::STARTUP)
            || links(facts.writers.first).any(|link| is_hook(link.system));
        let (can_show, can_be_pending) = match spec.scope {
            Scope::Stream => (spec.external, spec.external || in_startup),
            Scope::Frame => (spec.external || sites().next().is_some(), in_startup),
            scope => (
                scope == Scope::Phase
                    && sites().any(|node| analysis.nodes[node.0].feeds == PhaseId(0)),
                in_startup || sites().any(is_last),
            ),
        };
        Self {
            target: analysis.target(slot),
            scope: spec.scope,
            overflow: spec.overflow,
            readers: readers.collect(),
            is_external: spec.external,
            declared_capacity: spec.capacity,
            can_show,
            can_be_pending,
        }
    }

    /// Gives what the file's readers have yet to read to the cursors of their namesakes here. It also
    /// returns the readers that have events waiting, and no place for them.
    pub(super) fn match_readers<'a>(
        &self,
        saved: &BTreeMap<&'a str, Stretch>,
        format: Format,
    ) -> (Vec<(CursorId, Stretch)>, Vec<&'a str>) {
        let mut unmatched = saved.clone();
        let certain = self
            .readers
            .iter()
            .filter(|it| it.name.is_certain(format, |name| saved.contains_key(name)));
        let cursors = certain.filter_map(|reader| {
            let name = if format == Format::One { &reader.in_format_one } else { &reader.stored };
            Some((reader.cursor?, unmatched.remove(&**name)?))
        });
        let cursors = cursors.collect();
        (
            cursors,
            unmatched
                .into_iter()
                .filter(|(_, [start, end])| start < end)
                .map(|(name, _)| name)
                .collect(),
        )
    }

    /// A replay compares what the host can see, and what each reader has yet to read. How the channel
    /// holds those events changes with its other readers.
    pub(super) fn aspects(&self) -> Vec<String> {
        let host = self.is_external.then(|| "the host".into());
        host.into_iter().chain(self.readers.iter().map(|reader| reader.name.counted())).collect()
    }

    /// Adds a checksum for each aspect. `recipients` may be left out if there are no events.
    pub(super) fn check(
        &self,
        recipients: Option<Recipients>,
        count: usize,
        of: &dyn Fn(&Range<usize>) -> Checksum,
        all: &mut Vec<Option<Checksum>>,
    ) {
        let nothing = Some(of(&(0..0)));
        let Some(recipients) = recipients else {
            return all
                .resize(all.len() + usize::from(self.is_external) + self.readers.len(), nothing);
        };
        let shown = Some(of(&recipients.shown));
        all.extend(self.is_external.then_some(shown));
        all.extend(self.readers.iter().map(|reader| {
            match (reader.waiting(&recipients), self.scope) {
                (Some(waiting), _) => Some(of(waiting)),
                (None, Scope::Stream) => nothing,
                (None, _) if recipients.shown.is_empty() => {
                    Some(of(&(count - recipients.pending..count)))
                }
                (None, _) => shown,
            }
        }));
    }

    pub(super) fn fit<E>(
        &self,
        mut events: Vec<E>,
        saved: &SavedChannel<'_, Raw<'_>>,
        cursors: &[(CursorId, Stretch)],
    ) -> Result<(Vec<E>, Recipients, Usage), Cause> {
        let &SavedChannel { shown, pending, ref readers, usage, .. } = saved;
        let end = if self.scope == Scope::Stream {
            Some(events.len())
        } else {
            events.len().checked_sub(pending)
        };
        let is_within = |[start, stop]: &Stretch| start <= stop && Some(*stop) <= end;
        let (Some(end), true) =
            (end, pending <= events.len() && readers.values().chain([&shown]).all(is_within))
        else {
            return Err("it refers to events that it does not have".into());
        };
        // The readers in a fixed phase share a cursor, which is as far back as any of them.
        let mut waiting: Vec<Option<Range<usize>>> = alloc::vec![None; self.target.shape.cursors];
        for &(CursorId(cursor), [start, stop]) in cursors {
            if waiting[cursor].as_ref().is_none_or(|other| other.len() < stop - start) {
                waiting[cursor] = Some(start..stop);
            }
        }
        let shown = if self.can_show { shown[0]..shown[1] } else { 0..0 };
        let pending = if self.can_be_pending { pending } else { 0 };
        events.truncate(end + pending);
        let mut recipients = Recipients { shown, pending, waiting };
        let events = self.target.arrange(events, &mut recipients);
        let count = events.len();
        let fits = |capacity| self.target.can_hold(count, &recipients, capacity);
        let usage = usage.unwrap_or_default().fitted::<E>(self.target.shape, self.overflow, fits);
        let usage = usage.ok_or_else(|| {
            format!(
                "{count} events wait, which is beyond its capacity of {}",
                self.declared_capacity
            )
        })?;
        Ok((events, recipients, usage))
    }
}
