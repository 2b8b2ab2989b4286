//! The code that shows a loop's messages and inputs to the inspector. It is made with the catalog, where
//! their types are known.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::any::TypeId;

use super::Store;
use super::item::decode_input;
use crate::blueprint::{SlotId, Tag};
use crate::channel::{AnyEvents, Record};
use crate::encoding::value::{Value, View};
use crate::encoding::{BlockKind, Cause, Codec, Data, Migration, encode};
use crate::param::{Command, Event};

pub(crate) struct Views<S> {
    /// By the position of the event's slot.
    pub(crate) events: BTreeMap<usize, EventView<S>>,
    /// By tag.
    pub(crate) commands: BTreeMap<u8, CommandView>,
    pub(crate) inputs: Vec<InputView>,
}

pub(crate) struct EventView<S> {
    pub(crate) channel: fn(&S) -> &dyn AnyEvents,
    show: fn(&S, usize, Codec, View<'_>) -> Option<Value>,
    codec: Option<Codec>,
}

impl<S> EventView<S> {
    /// The event at a position among the channel's contents.
    pub(crate) fn value(&self, store: &S, position: usize, view: View<'_>) -> Value {
        self.codec
            .and_then(|codec| (self.show)(store, position, codec, view))
            .unwrap_or_else(Value::unsaved)
    }
}

pub(crate) struct CommandView {
    pub(crate) slot: SlotId,
    show: unsafe fn(Record, Codec, View<'_>) -> Option<Value>,
    codec: Option<Codec>,
}

impl CommandView {
    /// # Safety
    ///
    /// The record has this command's tag, and its log is borrowed.
    pub(crate) unsafe fn value(&self, record: Record, view: View<'_>) -> Value {
        // SAFETY: `show` was made for this command's type, and asks the same as this function does.
        self.codec
            .and_then(|codec| unsafe { (self.show)(record, codec, view) })
            .unwrap_or_else(Value::unsaved)
    }
}

type Show = dyn Fn(Data<'_>, View<'_>) -> Option<Value> + Send + Sync;
type Recode = dyn Fn(Data<'_>, &mut Vec<u8>) -> Result<(), Cause> + Send + Sync;

/// One kind of thing that the host can give the loop, and that a block of a recording then holds.
pub struct InputView {
    pub(crate) kind: BlockKind,
    pub(crate) name: &'static str,
    pub(crate) slot: SlotId,
    /// The type of a `#[record]` value, unless that is `str` or a slice, which several types can give.
    #[cfg_attr(not(feature = "explore"), expect(dead_code))]
    pub(crate) recorded_type: Option<TypeId>,
    pub(crate) show: Box<Show>,
    /// Writes a value of any earlier format or version in the present one.
    pub(crate) recode: Box<Recode>,
}

impl<S: Store> Views<S> {
    pub(super) fn new() -> Self {
        Self { events: BTreeMap::new(), commands: BTreeMap::new(), inputs: Vec::new() }
    }

    pub(crate) fn input(&self, kind: BlockKind, name: &str) -> Option<&InputView> {
        self.inputs.iter().find(|input| input.kind == kind && input.name == name)
    }

    pub(super) fn add_event<E: Event<S::Loop>>(&mut self, codec: Option<Codec>) {
        let show = |store: &S, position: usize, codec: Codec, view: View<'_>| {
            let [front, back] = store.events::<E>().contents();
            (codec.view)(front.get(position).or_else(|| back.get(position - front.len()))?, view)
        };
        self.events.insert(
            E::KEY.slot().0,
            EventView { channel: |store| store.events::<E>(), show, codec },
        );
    }

    pub(super) fn add_command<C: Command<S::Loop>>(&mut self, tag: Tag, codec: Option<Codec>) {
        unsafe fn show<C: 'static>(record: Record, codec: Codec, view: View<'_>) -> Option<Value> {
            // SAFETY: A record with the tag of `C` holds one, and the log is borrowed.
            (codec.view)(unsafe { &*record.command().cast::<C>() }, view)
        }

        self.commands.insert(tag.0, CommandView { slot: C::KEY.slot(), show: show::<C>, codec });
    }

    /// For an `extern` event or command.
    pub(super) fn add_message<T: 'static>(
        &mut self,
        (kind, name, slot): (BlockKind, &'static str, SlotId),
        codec: Codec,
        migration: Option<Migration<T>>,
    ) {
        self.inputs.push(InputView {
            kind,
            name,
            slot,
            recorded_type: None,
            show: Box::new(move |data, view| {
                (codec.view)(&decode_input(codec, migration, data).ok()?, view)
            }),
            recode: Box::new(move |data, out| {
                (codec.encode)(&decode_input(codec, migration, data)?, out)
            }),
        });
    }

    pub(super) fn add_request(
        &mut self,
        name: &'static str,
        slot: SlotId,
        variants: &'static [&'static str],
    ) {
        let show = move |data: Data<'_>, _: View<'_>| {
            let wanted = data.decode::<&str>().ok()?;
            variants
                .iter()
                .find(|&&variant| variant == wanted)
                .map(|variant| Value::state(name, variant))
        };
        self.inputs.push(InputView {
            kind: BlockKind::SetState,
            name,
            slot,
            recorded_type: None,
            show: Box::new(show),
            recode: Box::new(|data, out| encode(data.decode::<&str>()?, out)),
        });
    }
}
