//! The list of a loop's items, each with its stored name and the code that saves it.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::Store;
use super::names::StoredNames;
use super::staged::Staged;
use super::store::StoreOf;
use crate::blueprint::{Access, Kind, SlotId, SystemId};
use crate::compiled::Loop;
use crate::encoding::{BlockKind, Blocks, Cause, Error, ErrorKind};
use crate::frame::Status;

/// A loop with `#[save]`.
pub trait Lists: StoredNames {
    /// Adds every slot but the lent values and the skipped resources, in order.
    fn __list<S: StoreOf<Self>>(catalog: &mut Catalog<S>);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Save,
    /// Leaves out the statistics, on which no frame depends.
    Checksum,
}

type Encode<S> = dyn Fn(&S, Purpose, &mut Vec<u8>) -> Result<(), Cause> + Send + Sync;
type Decode<S> = dyn Fn(&S, &[u8], &mut Staged<S>) -> Result<(), Cause> + Send + Sync;
type Empty<S> = fn(&mut S);
/// Does what the host did, from the data of a block.
type Input<S> = dyn Fn(&mut S, &[u8]) -> Result<(), Cause> + Send + Sync;

pub(crate) struct Item<S> {
    pub(crate) kind: BlockKind,
    pub(crate) name: String,
    pub(super) owner: Owner,
    pub(crate) encode: Box<Encode<S>>,
    pub(super) decode: Box<Decode<S>>,
}

/// What decides which systems can change an item.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Loop,
    Slot(SlotId),
    System(SystemId),
}

pub struct Catalog<S> {
    /// In the order in which they are saved.
    pub(crate) items: Vec<Item<S>>,
    positions: BTreeMap<BlockKind, BTreeMap<String, usize>>,
    /// The stored name of each slot, or nothing.
    pub(crate) names: Vec<&'static str>,
    /// Each channel, saved or not, with the code that empties it.
    pub(super) channels: Vec<(SlotId, Empty<S>)>,
    /// For each command, what its queue takes of the log when it is full.
    pub(super) queue_bytes: Vec<fn(&S) -> usize>,
    /// What the host can give the loop, by the kind of block that records it.
    pub(super) inputs: BTreeMap<BlockKind, BTreeMap<&'static str, Box<Input<S>>>>,
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    /// # Panics
    ///
    /// Unless each channel is listed once, as the macro does. Loading relies on that.
    #[expect(clippy::new_without_default, reason = "only generated code calls it")]
    pub fn new() -> Self
    where
        S::Loop: Lists,
    {
        let slots = S::Loop::ANALYSIS.blueprint.slots;
        let mut catalog = Self {
            items: Vec::new(),
            positions: BTreeMap::new(),
            names: alloc::vec![""; slots.len()],
            channels: Vec::new(),
            queue_bytes: Vec::new(),
            inputs: BTreeMap::new(),
        };
        catalog.add_time_and_clocks();
        S::Loop::__list(&mut catalog);
        catalog.add_command_order();
        catalog.add_locals();
        let mut listed: Vec<_> = catalog.channels.iter().map(|(slot, _)| slot.0).collect();
        listed.sort_unstable();
        let is_channel =
            |&slot: &usize| matches!(slots[slot].kind, Kind::Event(_) | Kind::Command(_));
        assert!((0..slots.len()).filter(is_channel).eq(listed), "a channel is not listed once");
        catalog
    }

    pub(super) fn add(
        &mut self,
        (kind, name, owner): (BlockKind, impl Into<String>, Owner),
        encode: impl Fn(&S, Purpose, &mut Vec<u8>) -> Result<(), Cause> + Send + Sync + 'static,
        decode: impl Fn(&S, &[u8], &mut Staged<S>) -> Result<(), Cause> + Send + Sync + 'static,
    ) {
        self.add_item(Item {
            kind,
            name: name.into(),
            owner,
            encode: Box::new(encode),
            decode: Box::new(decode),
        });
    }

    fn add_item(&mut self, item: Item<S>) {
        let earlier = self
            .positions
            .entry(item.kind)
            .or_default()
            .insert(item.name.clone(), self.items.len());
        assert!(earlier.is_none(), "two items have the name `{}` in a save", item.name);
        self.items.push(item);
    }

    pub(super) fn position(&self, kind: BlockKind, name: &str) -> Option<usize> {
        self.positions.get(&kind)?.get(name).copied()
    }

    /// Adds the blocks of one save. After an error there is none of them.
    pub(crate) fn save(&self, store: &S, blocks: &mut Blocks) -> Result<(), Error> {
        let state = match store.status() {
            Status::New | Status::Ready => None,
            Status::ShutDown => Some("has been shut down"),
            _ => Some("is poisoned"),
        };
        if let Some(state) = state {
            let name = S::Loop::ANALYSIS.blueprint.name;
            return Err(Error::new(
                ErrorKind::Stopped,
                format_args!("cannot save `{name}`, which {state}"),
            ));
        }
        S::Loop::remind_stores(store);
        let start = blocks.len();
        let mut items = self.items.iter();
        items
            .try_for_each(|item| {
                blocks.push_with(item.kind, &item.name, |out| {
                    (item.encode)(store, Purpose::Save, out)
                })
            })
            .and_then(|()| blocks.push(BlockKind::End, "", &self.items.len()))
            .inspect_err(|_| blocks.truncate(start))
    }

    /// Does to the loop what a block of a recording says that the host did.
    pub(crate) fn give(
        &self,
        store: &mut S,
        kind: BlockKind,
        name: &str,
        data: &[u8],
    ) -> Result<(), Error> {
        let input = self.inputs.get(&kind).and_then(|inputs| inputs.get(name));
        let input = input
            .ok_or_else(|| Error::mismatch(name, "the loop takes no such thing from its host"))?;
        input(store, data).map_err(|cause| Error::mismatch(name, cause))
    }

    /// The systems that can change an item.
    pub(crate) fn writers(item: &Item<S>) -> impl Iterator<Item = &'static str> {
        let (owner, systems) = (item.owner, S::Loop::ANALYSIS.blueprint.systems);
        let systems = systems.iter().enumerate().filter(move |&(id, system)| match owner {
            Owner::Loop => false,
            Owner::System(owner) => owner.0 == id,
            Owner::Slot(slot) => system.uses.iter().any(|used| {
                used.slot == slot
                    && !matches!(used.access, Access::Borrow | Access::Read | Access::Transition)
            }),
        });
        systems.map(|(_, system)| system.name)
    }
}
