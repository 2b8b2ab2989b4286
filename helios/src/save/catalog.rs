//! The list of a loop's items, each with its stored name and the code that saves it.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::Store;
use super::item::Item;
use super::names::{LocalNames, StoredNames};
use super::staged::{Goal, Staged};
use super::store::StoreOf;
use crate::blueprint::{Kind, SlotId};
use crate::compiled::Loop;
use crate::encoding::{
    BlockKind, Blocks, Cause, Data, Error, ErrorKind, FileKind, Format, Version, unreadable,
};
use crate::frame::Status;

/// A loop with `#[save]`.
pub trait Lists: StoredNames {
    /// Adds every slot but the lent values and the skipped resources, in order.
    fn __list<S: StoreOf<Self>>(catalog: &mut Catalog<S>);
}

type Empty<S> = fn(&mut S);
/// Does what the host did, from the data of a block.
type Input<S> = dyn Fn(&mut S, Data<'_>) -> Result<(), Cause> + Send + Sync;

/// Everything that a save of one type of loop holds. It is built once, when it is first needed.
pub struct Catalog<S> {
    /// In the order in which they are saved.
    pub(crate) items: Vec<Item<S>>,
    positions: BTreeMap<BlockKind, BTreeMap<String, usize>>,
    pub(super) locals: Vec<LocalNames>,
    /// A file may have these, and a load passes over them without a word.
    pub(super) skipped_parts: Vec<&'static str>,
    /// The stored name of each slot, or nothing.
    pub(crate) names: Vec<&'static str>,
    /// Each channel, saved or not, with the code that empties it.
    pub(super) channels: Vec<(SlotId, Empty<S>)>,
    /// For each command, what its queue takes of the log when it is full.
    pub(super) queue_bytes: Vec<fn(&S) -> usize>,
    /// What the host can give the loop, by the kind of block that records it.
    pub(super) inputs: BTreeMap<BlockKind, BTreeMap<&'static str, Box<Input<S>>>>,
    #[cfg(feature = "inspect")]
    pub(crate) views: super::views::Views<S>,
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
            locals: Vec::new(),
            skipped_parts: Vec::new(),
            names: alloc::vec![""; slots.len()],
            channels: Vec::new(),
            queue_bytes: Vec::new(),
            inputs: BTreeMap::new(),
            #[cfg(feature = "inspect")]
            views: super::views::Views::new(),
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

    pub(super) fn add(&mut self, item: Item<S>) {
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

    /// Adds the blocks of one save, each of which it has decoded again. After an error there is none.
    pub(crate) fn save(&self, store: &S, file: FileKind, blocks: &mut Blocks) -> Result<(), Error> {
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
        self.push_items(store, file, blocks).inspect_err(|_| blocks.truncate(start))
    }

    fn push_items(&self, store: &S, file: FileKind, blocks: &mut Blocks) -> Result<(), Error> {
        let items = self.items.iter().filter(|item| item.is_in(file));
        let migrated = items.clone().filter(|item| item.version != Version::FIRST);
        let versions: BTreeMap<_, _> = migrated.map(|item| (&*item.name, item.version)).collect();
        let mut count = 0_usize;
        for item in items {
            blocks.push_with(item.kind, &item.name, |out| {
                let start = out.len();
                (item.encode)(store, out)?;
                let data = Data { version: item.version, ..Data::new(&out[start..]) };
                (item.decode)(store, data, &mut Staged::new(Format::LATEST, Goal::Play))
                    .map_err(unreadable)
            })?;
            count += 1;
            if item.kind == BlockKind::Time && !versions.is_empty() {
                blocks.push(BlockKind::Versions, "", &versions)?;
                count += 1;
            }
        }
        blocks.push(BlockKind::End, "", &count)
    }

    /// Does to the loop what a block of a recording says that the host did.
    pub(crate) fn give(
        &self,
        store: &mut S,
        kind: BlockKind,
        name: &str,
        data: Data<'_>,
    ) -> Result<(), Error> {
        let input = self.inputs.get(&kind).and_then(|inputs| inputs.get(name));
        let input = input
            .ok_or_else(|| Error::mismatch(name, "the loop takes no such thing from its host"))?;
        input(store, data).map_err(|cause| Error::mismatch(name, cause))
    }
}
