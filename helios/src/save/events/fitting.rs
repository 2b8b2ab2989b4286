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
use crate::blueprint::{CursorId, NodeId, NodeKind, PhaseId, Place, Scope, SlotId, SystemId};
use crate::channel::{Lane, Mould, Outline, Usage};
use crate::encoding::Cause;
use crate::save::catalog::{Lists, listing_names};

pub(super) struct Channel {
    pub(super) mould: Mould,
    /// The readers whose events can wait, by their stored names.
    pub(super) readers: BTreeMap<String, CursorId>,
    declared_capacity: usize,
    can_show: bool,
    can_be_pending: bool,
    /// For a phase event: the lane of the first phase.
    first_lane: Option<Lane>,
}

pub(super) fn mould<L: Lists>(slot: SlotId) -> Mould {
    let Some(spec) = L::ANALYSIS.blueprint.event(slot) else { unreachable!() };
    let (shape, next_lane) =
        (L::ANALYSIS.slots[slot.0].shape, L::ANALYSIS.lane(slot, PhaseId(0), 1));
    Mould { scope: spec.scope, overflow: spec.overflow, shape, next_lane }
}

impl Channel {
    pub(super) fn new<L: Lists>(slot: SlotId) -> Self {
        let (analysis, facts) = (L::ANALYSIS, &L::ANALYSIS.slots[slot.0]);
        let Some(spec) = analysis.blueprint.event(slot) else { unreachable!() };
        let links = |first| {
            core::iter::successors(first, |id: &crate::analysis::LinkId| analysis.links[id.0].next)
                .map(|id| analysis.links[id.0])
        };
        let names = listing_names::<L>(links(facts.readers.first).map(|link| link.system));
        let readers = names.into_iter().zip(links(facts.readers.first));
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
            mould: mould::<L>(slot),
            readers: readers.filter_map(|(name, link)| Some((name, link.cursor?))).collect(),
            declared_capacity: spec.capacity,
            can_show,
            can_be_pending,
            first_lane: analysis.lane(slot, PhaseId(0), 0),
        }
    }

    /// The file's readers that have events waiting, and no place for them here.
    pub(super) fn readers_gone<'a>(
        &self,
        saved: &BTreeMap<&'a str, Stretch>,
    ) -> impl Iterator<Item = &'a str> {
        let gone = saved
            .iter()
            .filter(|(name, [start, end])| start < end && !self.readers.contains_key(**name));
        gone.map(|(name, _)| *name)
    }

    pub(super) fn fit<E>(
        &self,
        saved: SavedChannel<'_, Vec<E>>,
    ) -> Result<(Vec<E>, Outline, Usage), Cause> {
        let SavedChannel { mut events, shown, pending, readers, usage } = saved;
        let mould = &self.mould;
        let end = if mould.scope == Scope::Stream {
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
        let mut waiting: Vec<Option<Range<usize>>> = alloc::vec![None; mould.shape.cursors];
        for (name, [start, stop]) in readers {
            if let Some(&CursorId(cursor)) = self.readers.get(name)
                && waiting[cursor].as_ref().is_none_or(|other| other.len() < stop - start)
            {
                waiting[cursor] = Some(start..stop);
            }
        }
        let shown = if self.can_show { shown[0]..shown[1] } else { 0..0 };
        let pending = if self.can_be_pending { pending } else { 0 };
        events.truncate(end + pending);
        let (events, outline) = match mould.scope {
            Scope::Frame | Scope::Stream => self.as_log(events, end, shown, pending, waiting),
            _ => self.in_lanes(events, shown, pending, waiting),
        };
        let count = events.len();
        let fits = |capacity| mould.fits(count, &outline, capacity);
        let usage = usage.unwrap_or_default().fitted::<E>(mould.shape, mould.overflow, fits);
        let usage = usage.ok_or_else(|| {
            format!(
                "{count} events wait, which is beyond its capacity of {}",
                self.declared_capacity
            )
        })?;
        Ok((events, outline, usage))
    }

    /// Each reader has yet to read the last few of the events before `end`.
    fn as_log<E>(
        &self,
        mut events: Vec<E>,
        end: usize,
        shown: Range<usize>,
        pending: usize,
        waiting: Vec<Option<Range<usize>>>,
    ) -> (Vec<E>, Outline) {
        let last = |count: usize| end - count..end;
        let is_stream = self.mould.scope == Scope::Stream;
        let shown = if is_stream && !shown.is_empty() { shown } else { last(shown.len()) };
        // Nothing waits for a new reader. Like any other, it gets what the next frame shows.
        let of_new = if is_stream { 0 } else { shown.len() };
        let waiting =
            waiting.into_iter().map(|range| last(range.map_or(of_new, |range| range.len())));
        let mut outline = Outline { waiting: waiting.collect(), shown, pending };
        let first = outline.first_needed(events.len());
        events.drain(..first);
        for range in outline.waiting.iter_mut().chain([&mut outline.shown]) {
            *range = range.start - first..range.end - first;
        }
        (events, outline)
    }

    /// Each event is for one fixed phase, or is shown, or is pending.
    fn in_lanes<E>(
        &self,
        events: Vec<E>,
        mut shown: Range<usize>,
        pending: usize,
        mut waiting: Vec<Option<Range<usize>>>,
    ) -> (Vec<E>, Outline) {
        if let Some(Lane(lane)) = self.first_lane {
            // The first phase has become a fixed one, if anything is shown.
            waiting[lane].get_or_insert(core::mem::take(&mut shown));
        }
        let (len, mut ordered) = (events.len(), Vec::with_capacity(events.len()));
        let mut events: Vec<_> = events.into_iter().map(Some).collect();
        let mut take = |range: Range<usize>| {
            let start = ordered.len();
            ordered.extend(events[range].iter_mut().filter_map(Option::take));
            start..ordered.len()
        };
        let waiting = waiting.into_iter().map(|lane| take(lane.unwrap_or_default())).collect();
        let outline =
            Outline { waiting, shown: take(shown), pending: take(len - pending..len).len() };
        (ordered, outline)
    }
}

impl Outline {
    /// The position of the first of `len` events that anybody can still see.
    pub(super) fn first_needed(&self, len: usize) -> usize {
        let ranges = self.waiting.iter().chain([&self.shown]).filter(|range| !range.is_empty());
        ranges.map(|range| range.start).fold(len - self.pending, usize::min)
    }
}
