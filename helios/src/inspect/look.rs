//! Reads a loop of any type, so that the code which explains one is compiled only once.
#![allow(unsafe_code)]

use alloc::vec::Vec;

use super::model::{Inspectable, Item, Role};
use crate::blueprint::{SlotId, StateId};
use crate::channel::{AnyEvents, AnyLog, Record};
use crate::compiled::{Engine, Loop};
use crate::encoding::value::{Value, View};
use crate::encoding::{Block, BlockKind, Checksum, Data};
use crate::replay::generated::RecordedFrame;
use crate::save::Store;
use crate::state::StateCell;

/// A loop at a time when none of its systems is running.
pub(crate) trait Look {
    fn value(&self, item: &Item, view: View<'_>) -> Option<Value>;
    /// It is quicker than the value, and tells whether that has changed. The item is not a channel.
    fn checksum(&self, item: &Item) -> Checksum;
    fn state(&self, state: StateId) -> &StateCell;
    fn events(&self, slot: SlotId) -> &dyn AnyEvents;
    fn event(&self, slot: SlotId, position: usize, view: View<'_>) -> Value;
    fn log(&self) -> &dyn AnyLog;
    fn slot_of(&self, record: Record) -> SlotId;

    /// # Safety
    ///
    /// The record is from [`log`](Self::log), through this same borrow of the loop.
    unsafe fn command(&self, record: Record, view: View<'_>) -> Value;
}

pub(crate) struct Seen<'a, G: Loop> {
    pub(crate) engine: &'a Engine<G>,
    /// The `#[record]` values. They are out of reach while a replay gives the loop its inputs.
    pub(crate) frame: Option<&'a RecordedFrame>,
}

impl<G: Inspectable> Seen<'_, G> {
    /// The data of a `#[record]` value. Two of one name come in their order.
    fn recorded(&self, item: &Item) -> Option<Data<'_>> {
        let (frame, inputs) = (self.frame?, &G::__catalog().views.inputs[..item.positions[0]]);
        let namesakes =
            inputs.iter().filter(|it| it.kind == BlockKind::Lent && it.name == item.name).count();
        let mut blocks =
            frame.lent.iter().map(|(block, _)| block).filter(|block| block.name == item.name);
        blocks
            .nth(namesakes)
            .map(|Block { data, .. }| Data { format: frame.format, ..Data::new(data) })
    }
}

impl<G: Inspectable> Look for Seen<'_, G> {
    fn value(&self, item: &Item, view: View<'_>) -> Option<Value> {
        let (catalog, position) = (G::__catalog(), item.positions[0]);
        match item.role {
            Role::Recorded => (catalog.views.inputs[position].show)(self.recorded(item)?, view),
            // A panic leaves the channels somewhere in the middle of a frame.
            Role::Channel if !self.engine.status().can_run() => None,
            _ => {
                G::remind_stores(self.engine);
                catalog.items[position].show.as_ref()?(self.engine, view)
            }
        }
    }

    fn checksum(&self, item: &Item) -> Checksum {
        let mut all = Vec::new();
        if item.role == Role::Data {
            G::remind_stores(self.engine);
            item.positions
                .iter()
                .for_each(|&it| (G::__catalog().items[it].check)(self.engine, &mut all));
        } else {
            // These are small, and a replay's own checksums of them cover more or less than is shown.
            all.push(Some(Checksum::of(&self.value(item, View::WHOLE))));
        }
        Checksum::of_all(&all)
    }

    fn state(&self, state: StateId) -> &StateCell {
        Store::state(self.engine, state)
    }

    fn events(&self, slot: SlotId) -> &dyn AnyEvents {
        (G::__catalog().views.events[&slot.0].channel)(self.engine)
    }

    fn event(&self, slot: SlotId, position: usize, view: View<'_>) -> Value {
        G::__catalog().views.events[&slot.0].value(self.engine, position, view)
    }

    fn log(&self) -> &dyn AnyLog {
        self.engine.log()
    }

    fn slot_of(&self, record: Record) -> SlotId {
        G::__catalog().views.commands[&record.tag.0].slot
    }

    unsafe fn command(&self, record: Record, view: View<'_>) -> Value {
        // SAFETY: The view is the one for the record's tag, and the caller vouches for the borrow.
        unsafe { G::__catalog().views.commands[&record.tag.0].value(record, view) }
    }
}
