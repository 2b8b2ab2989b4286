//! Knows who pushed each message that waits, by keeping a list of origins beside each channel.
#![allow(unsafe_code)]

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::analysis::Occasion;
use crate::blueprint::{Access, Kind, NodeId, Place, SlotId, StateSpec, SystemId};
use crate::channel::{Record, Records};
use crate::encoding::value::{Value, View};
use crate::frame::Decision;
use crate::inspect::look::Look;
use crate::inspect::model::Model;
use crate::inspect::report::{Actor, List, Loss, Message, MessageKind, Origin, Step};
use crate::state::Request;

#[derive(Clone)]
struct Entry {
    origin: Origin,
    is_read: bool,
    /// It is a command of the host's, which a change of state may leave waiting while later ones run.
    is_submitted: bool,
}

/// Which messages a step lists.
#[derive(Clone, Copy)]
pub(crate) struct Listing {
    /// The most of each type that a step shows. It counts the others.
    pub(crate) limit: usize,
    /// If this is given, the other types are only counted.
    pub(crate) only: Option<SlotId>,
}

impl Listing {
    pub(crate) const NONE: Self = Self::up_to(0);

    pub(crate) const fn up_to(limit: usize) -> Self {
        Self { limit, only: None }
    }

    fn limit_of(self, slot: SlotId) -> usize {
        if self.only.is_none_or(|only| only == slot) { self.limit } else { 0 }
    }
}

/// What the loop held as a call began.
#[derive(Default)]
struct Before {
    /// The bytes of waiting commands, not counting the one that a handler takes.
    command_bytes: usize,
    dropped: Vec<u64>,
    requests: Vec<Request>,
}

pub(crate) struct Ledger<'a> {
    model: &'a Model,
    pub(crate) listing: Listing,
    /// For each slot: an entry for each of its events or commands, in their order, or for its request.
    entries: Vec<VecDeque<Entry>>,
    /// Stands for the origin of whatever waited when the ledger was opened.
    opening: Origin,
    /// The requests that the present change of state has taken.
    taken: Vec<Message>,
    /// For each listener, how many of the pending events it has been shown.
    delivered: Vec<usize>,
    /// The events that have been discarded unread since this was last emptied.
    pub(crate) unread: Vec<(SlotId, Origin)>,
    /// The visible and pending events of each channel, as the host's last input left them.
    lengths: Vec<[usize; 2]>,
    before: Before,
}

impl<'a> Ledger<'a> {
    pub(crate) fn open(
        model: &'a Model,
        look: &dyn Look,
        opening: Origin,
        listing: Listing,
    ) -> Self {
        let slots = model.blueprint().slots.len();
        let mut ledger = Self {
            model,
            listing,
            entries: alloc::vec![VecDeque::new(); slots],
            opening: opening.clone(),
            taken: Vec::new(),
            delivered: Vec::new(),
            unread: Vec::new(),
            lengths: alloc::vec![[0; 2]; slots],
            before: Before::default(),
        };
        ledger.reopen(look, opening);
        ledger
    }

    /// Begins again, after a load has replaced all the messages.
    pub(super) fn reopen(&mut self, look: &dyn Look, opening: Origin) {
        self.opening = opening;
        self.entries.iter_mut().for_each(VecDeque::clear);
        self.delivered = alloc::vec![0; self.model.systems.len()];
        let entry = self.opening_entry();
        look.log()
            .records()
            .for_each(|record| self.entries[look.slot_of(record).0].push_back(entry.clone()));
        for (slot, entries) in self.model.blueprint().slots.iter().zip(&mut self.entries) {
            if let Kind::Command(spec) = slot.kind {
                let submitted = entries.iter_mut().rev().take(look.log().count_submitted(spec.tag));
                submitted.for_each(|entry| entry.is_submitted = true);
            }
        }
        self.end_frame(look);
    }

    /// Whether such a message was read is not known, so it does not count as unread.
    fn opening_entry(&self) -> Entry {
        Entry { origin: self.opening.clone(), is_read: true, is_submitted: false }
    }

    fn kind(&self, slot: SlotId) -> Kind {
        self.model.blueprint().slots[slot.0].kind
    }

    fn event_slots(&self) -> impl Iterator<Item = SlotId> + use<> {
        let slots = self.model.blueprint().slots.iter().enumerate();
        slots.filter(|(_, slot)| matches!(slot.kind, Kind::Event(_))).map(|(slot, _)| SlotId(slot))
    }

    fn slots_of(&self, system: SystemId, access: Access) -> impl Iterator<Item = SlotId> + use<> {
        let uses = self.model.blueprint().systems[system.0].uses.iter();
        uses.filter(move |used| used.access == access).map(|used| used.slot)
    }

    /// Drops the entries of the events that the channel has dropped, which are its oldest.
    fn catch_up(&mut self, look: &dyn Look, slot: SlotId) {
        let held = look.events(slot).lengths().iter().sum();
        let gone = self.entries[slot.0].len().saturating_sub(held);
        let gone: Vec<_> = self.entries[slot.0].drain(..gone).collect();
        self.note_unread(slot, gone);
        while self.entries[slot.0].len() < held {
            let entry = self.opening_entry();
            self.entries[slot.0].push_front(entry);
        }
    }

    /// What a system pushes to an `extern` channel may be meant for the host alone.
    fn note_unread(&mut self, slot: SlotId, gone: Vec<Entry>) {
        let is_external = matches!(self.kind(slot), Kind::Event(spec) if spec.external);
        let lost = gone
            .into_iter()
            .filter(|it| !it.is_read && (!is_external || it.origin.by == Actor::Host));
        self.unread.extend(lost.map(|entry| (slot, entry.origin)));
    }

    pub(super) fn end_frame(&mut self, look: &dyn Look) {
        self.taken.clear();
        for slot in self.event_slots() {
            self.catch_up(look, slot);
            self.lengths[slot.0] = look.events(slot).lengths();
        }
    }

    pub(super) fn before_actions(&mut self, look: &dyn Look, occasion: Occasion, node: NodeId) {
        for slot in self.event_slots() {
            if !self.entries[slot.0].is_empty()
                && let Some(action) = self.model.analysis.action(occasion, node, slot)
            {
                self.catch_up(look, slot);
                let gone = look.events(slot).foresee(action).apply(&mut self.entries[slot.0]);
                self.note_unread(slot, gone);
            }
        }
    }

    fn message(&self, slot: SlotId, value: Value, origin: Origin) -> Message {
        let kind = match self.kind(slot) {
            Kind::Event(_) => MessageKind::Event,
            Kind::Command(_) => MessageKind::Command,
            _ => MessageKind::Request,
        };
        Message { kind, name: self.model.names[slot.0], value, origin, slot }
    }

    /// Adds a message to a list, or only counts it if the list has enough of its type.
    fn list(
        &self,
        list: &mut List<Message>,
        slot: SlotId,
        origin: &Origin,
        value: impl FnOnce() -> Value,
    ) {
        // Only a list that is long enough can be full, which spares most pushes the counting.
        let limit = self.listing.limit_of(slot);
        if list.shown.len() < limit
            || list.shown.iter().filter(|it| it.slot == slot).count() < limit
        {
            list.shown.push(self.message(slot, value(), origin.clone()));
        } else {
            list.more += 1;
        }
    }

    /// Lists a push of the step that `origin` stands for, and returns its entry.
    fn push(
        &self,
        step: &mut Step,
        origin: &Origin,
        slot: SlotId,
        value: impl FnOnce() -> Value,
    ) -> Entry {
        let origin = Origin { nth: step.pushed.shown.len() + step.pushed.more, ..origin.clone() };
        self.list(&mut step.pushed, slot, &origin, value);
        Entry { is_submitted: origin.by == Actor::Host, origin, is_read: false }
    }

    /// Notes what the host has just given the loop.
    pub(super) fn given(
        &mut self,
        look: &dyn Look,
        (step, origin): (&mut Step, &Origin),
        slot: SlotId,
        value: &dyn Fn() -> Value,
    ) {
        let entry = self.push(step, origin, slot, value);
        match self.kind(slot) {
            Kind::Event(_) => {
                let [_, pending] =
                    core::mem::replace(&mut self.lengths[slot.0], look.events(slot).lengths());
                // A frame event is visible at once, and so comes before any that are pending.
                let behind = if self.lengths[slot.0][1] == pending { pending } else { 0 };
                let entries = &mut self.entries[slot.0];
                entries.insert(entries.len() - behind, entry);
            }
            Kind::Command(_) => self.entries[slot.0].push_back(entry),
            _ => self.entries[slot.0] = [entry].into(),
        }
    }

    fn request(&self, look: &dyn Look, slot: SlotId) -> (Request, Option<Value>) {
        let Kind::State(StateSpec { id, variants }) = self.kind(slot) else {
            return (Request::None, None);
        };
        let cell = look.state(id);
        let variant = match cell.request {
            Request::None => None,
            Request::Set(variant) => Some(usize::from(variant)),
            Request::Reenter => Some(cell.shown.index()),
        };
        (
            cell.request,
            variant.map(|variant| Value::state(self.model.names[slot.0], variants[variant])),
        )
    }

    pub(super) fn take_requests(&mut self, look: &dyn Look) {
        self.taken.clear();
        for slot in (0..self.entries.len()).map(SlotId) {
            if let (_, Some(value)) = self.request(look, slot) {
                let entry = self.entries[slot.0].pop_back().unwrap_or_else(|| self.opening_entry());
                self.taken.push(self.message(slot, value, entry.origin));
            }
        }
    }

    /// The requests that have changed a state: its own, or else those that may have changed its parent.
    pub(super) fn requests_for(&self, state: Option<SlotId>) -> List<Message> {
        let is_own = |request: &&Message| Some(request.slot) == state;
        let shown = self
            .taken
            .iter()
            .find(is_own)
            .map_or_else(|| self.taken.clone(), |own| alloc::vec![own.clone()]);
        List { shown, more: 0 }
    }

    fn read_events(
        &mut self,
        look: &dyn Look,
        step: &mut Step,
        slot: SlotId,
        positions: core::ops::Range<usize>,
    ) {
        for position in positions {
            self.entries[slot.0][position].is_read = true;
            let origin = &self.entries[slot.0][position].origin;
            self.list(&mut step.read, slot, origin, || look.event(slot, position, View::WHOLE));
        }
    }

    fn commands_of<'l>(&self, look: &'l dyn Look, system: SystemId) -> Records<'l> {
        match self.model.analysis.systems[system.0].side_log {
            Some(side) if cfg!(feature = "parallel") => look.log().side_records(side),
            _ => look.log().records(),
        }
    }

    /// Lists what the call is about to read.
    pub(super) fn before_call(
        &mut self,
        look: &dyn Look,
        step: &mut Step,
        system: SystemId,
        decision: Decision,
    ) {
        let (analysis, blueprint) = (self.model.analysis, self.model.blueprint());
        let mut commands = self.commands_of(look, system);
        match blueprint.systems[system.0].place {
            Place::Handler(slot) => {
                if let Some(it) = commands.next() {
                    self.handle(look, step, slot, it);
                }
            }
            Place::Listener(slot) => {
                self.catch_up(look, slot);
                let position = self.delivered[system.0];
                self.delivered[system.0] = (position + 1) % self.entries[slot.0].len();
                self.read_events(look, step, slot, position..position + 1);
            }
            Place::Hook(hook) => {
                step.read = self
                    .requests_for(Some(blueprint.state_slot(blueprint.hooks[hook.0].mask.state)));
            }
            _ => {}
        }
        let mut own_cursors =
            analysis.own_cursors[analysis.systems[system.0].own_cursors.0..].iter();
        for slot in self.slots_of(system, Access::Read) {
            let facts = &analysis.slots[slot.0];
            let own =
                if facts.has_own_cursors { own_cursors.next().copied().flatten() } else { None };
            if own.is_some() || decision != Decision::Again {
                self.catch_up(look, slot);
                self.read_events(look, step, slot, look.events(slot).shown_to(&facts.shape, own));
            }
        }
        self.slots_of(system, Access::Write).for_each(|slot| self.catch_up(look, slot));
        self.before = Before {
            command_bytes: commands.bytes(),
            dropped: self
                .slots_of(system, Access::Write)
                .map(|slot| look.events(slot).dropped())
                .collect(),
            requests: self
                .slots_of(system, Access::Request)
                .map(|slot| self.request(look, slot).0)
                .collect(),
        };
    }

    fn handle(&mut self, look: &dyn Look, step: &mut Step, slot: SlotId, record: Record) {
        let sets_aside = look.log().has_submitted();
        let entries = &mut self.entries[slot.0];
        let entry = entries
            .iter()
            .position(|it| !(sets_aside && it.is_submitted))
            .and_then(|it| entries.remove(it));
        let origin = entry.unwrap_or_else(|| self.opening_entry()).origin;
        // SAFETY: The record is the first in the log, which `look` still borrows.
        self.list(&mut step.read, slot, &origin, || unsafe { look.command(record, View::WHOLE) });
    }

    /// Lists what the call has pushed.
    ///
    /// # Safety
    ///
    /// `before_call` was last called for this same call. If `has_returned`, the call did not panic.
    pub(super) unsafe fn after_call(
        &mut self,
        look: &dyn Look,
        (step, origin): (&mut Step, &Origin),
        system: SystemId,
        has_returned: bool,
    ) {
        let before = core::mem::take(&mut self.before);
        for (slot, dropped) in self.slots_of(system, Access::Write).zip(before.dropped) {
            let events = look.events(slot);
            for position in self.entries[slot.0].len()..events.lengths().iter().sum() {
                let entry =
                    self.push(step, origin, slot, || look.event(slot, position, View::WHOLE));
                self.entries[slot.0].push_back(entry);
            }
            let count = events.dropped() - dropped;
            step.dropped
                .extend((count > 0).then_some(Loss { name: self.model.names[slot.0], count }));
        }
        // A handler that has panicked may not have come to take its command.
        if has_returned
            || !matches!(self.model.blueprint().systems[system.0].place, Place::Handler(_))
        {
            // SAFETY: A call only adds to its log, and a handler takes the one record that was not counted.
            for record in unsafe { self.commands_of(look, system).after(before.command_bytes) } {
                let slot = look.slot_of(record);
                // SAFETY: The record is in the log, which `look` still borrows.
                let entry =
                    self.push(step, origin, slot, || unsafe { look.command(record, View::WHOLE) });
                self.entries[slot.0].push_back(entry);
            }
        }
        for (slot, earlier) in self.slots_of(system, Access::Request).zip(before.requests) {
            if let (request, Some(value)) = self.request(look, slot)
                && request != earlier
            {
                self.entries[slot.0] = [self.push(step, origin, slot, || value)].into();
            }
        }
    }
}
