//! Decodes every item of a save, and only then changes the loop.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::Read;

use super::catalog::Catalog;
use super::item::{Item, WhenMissing};
use super::staged::{Goal, Staged};
use super::{Report, Store};
use crate::blueprint::Kind;
use crate::compiled::Loop;
use crate::encoding::{Block, BlockKind, Data, Error, FileKind, Format, Source, Version};
use crate::frame::Status;

#[derive(Clone)]
pub(crate) struct Loaded {
    pub(crate) report: Report,
    /// The file's items, in its order.
    pub(crate) items: Vec<FileItem>,
    pub(crate) versions: BTreeMap<String, Version>,
}

#[derive(Clone)]
pub(crate) struct FileItem {
    pub(crate) kind: BlockKind,
    pub(crate) name: String,
    /// The position in the catalog of the item that has been loaded from it unchanged.
    pub(crate) position: Option<usize>,
}

/// A load that has not changed the loop yet.
struct Loader<'a, S> {
    catalog: &'a Catalog<S>,
    file: FileKind,
    staged: Staged<S>,
    is_found: Vec<bool>,
    loaded: Loaded,
}

/// Loads the save that begins with the block which `source` has just read.
pub(crate) fn load<S: Store>(
    catalog: &Catalog<S>,
    store: &mut S,
    source: &mut Source<impl Read>,
    goal: Goal,
) -> Result<Loaded, Error> {
    if catalog.position(source.block.kind, &source.block.name) != Some(0) {
        return Err(Error::damaged("a save does not begin with `Time`"));
    }
    S::Loop::remind_stores(store);
    let mut loader = Loader {
        catalog,
        file: if goal == Goal::Play { FileKind::Save } else { FileKind::Recording },
        staged: Staged::new(source.format, goal),
        is_found: alloc::vec![false; catalog.items.len()],
        loaded: Loaded { report: Report::default(), items: Vec::new(), versions: BTreeMap::new() },
    };
    // Which `Local` a block belongs to depends on the names of all the others.
    let mut locals = Vec::new();
    while source.block.kind.is_item() {
        let (block, index) = (&source.block, loader.loaded.items.len());
        loader.loaded.items.push(FileItem {
            kind: block.kind,
            name: block.name.clone(),
            position: None,
        });
        match block.kind {
            BlockKind::Local => locals.push((index, block.clone())),
            BlockKind::Part if catalog.skipped_parts.contains(&&*block.name) => {}
            BlockKind::Versions => loader.read_versions(block, index)?,
            kind => loader.decode(store, block, index, catalog.position(kind, &block.name))?,
        }
        source.expect_more()?;
    }
    if source.block.kind != BlockKind::End
        || Data::new(&source.block.data).decode() != Ok(loader.loaded.items.len())
    {
        return Err(Error::damaged("a save has more or fewer items than its end says"));
    }
    let names: Vec<_> = locals.iter().map(|(_, block)| &*block.name).collect();
    for ((index, block), position) in locals.iter().zip(catalog.match_locals(&names, source.format))
    {
        loader.decode(store, block, *index, position)?;
    }
    loader.apply(store)
}

impl<'a, S: Store> Loader<'a, S> {
    fn read_versions(&mut self, block: &Block, index: usize) -> Result<(), Error> {
        let versions = Data::new(&block.data).decode().ok().filter(|_| index == 1);
        self.loaded.versions =
            versions.ok_or_else(|| Error::damaged("its versions do not follow `Time`"))?;
        Ok(())
    }

    /// Decodes the file's item at `index` as the catalog's at `position`.
    fn decode(
        &mut self,
        store: &S,
        Block { name, data, .. }: &Block,
        index: usize,
        position: Option<usize>,
    ) -> Result<(), Error> {
        let Some(position) = position.filter(|&it| self.catalog.items[it].is_in(self.file)) else {
            self.staged.unknown.push(name.clone());
            return Ok(());
        };
        if core::mem::replace(&mut self.is_found[position], true) {
            return Err(Error::damaged(format_args!("it has `{name}` twice")).about(name));
        }
        let item = &self.catalog.items[position];
        let version = self.loaded.versions.get(name).copied().unwrap_or_default();
        let data = Data { bytes: data, format: self.staged.format, version };
        (version.expect_at_most(item.version))
            .and_then(|()| (item.decode)(store, data, &mut self.staged))
            .map_err(|cause| Error::mismatch(name, cause))?;
        if version < item.version {
            self.loaded.report.migrated.push(name.clone());
        } else {
            self.loaded.items[index].position = Some(position);
        }
        Ok(())
    }

    /// The loop's items that the file lacks.
    fn missing(&mut self) -> Vec<&'a Item<S>> {
        let items = self.catalog.items.iter().zip(&self.is_found);
        let mut missing: Vec<_> = items
            .filter(|(item, is_found)| !**is_found && item.is_in(self.file))
            .map(|(item, _)| item)
            .collect();
        if self.staged.format == Format::One {
            // That format does not list parts, and has each in its first form.
            let parts = missing.extract_if(.., |item| item.kind == BlockKind::Part);
            let migrated = parts.filter(|part| part.version != Version::FIRST);
            self.loaded.report.migrated.extend(migrated.map(|part| part.name.clone()));
        }
        missing
    }

    fn apply(mut self, store: &mut S) -> Result<Loaded, Error> {
        self.staged.order.check(&self.catalog.names)?;
        let (missing, slots) = (self.missing(), S::Loop::ANALYSIS.blueprint.slots);
        let Self { catalog, staged, mut loaded, .. } = self;
        // A panic may have left the other channels in the middle of a frame, and shutdown leaves what
        // no frame expects.
        let is_whole = store.status().can_run();
        let is_stale = staged.goal != Goal::Edit && (store.time().frames_begun() > 0 || !is_whole);
        let stale = if is_stale { &missing[..] } else { &[] };
        let mut is_kept = alloc::vec![is_whole; slots.len()];
        for slot in stale.iter().filter_map(|item| item.slot()) {
            is_kept[slot.0] = false;
        }

        // If a destructor or an `apply` panics, the loop is half of each and must not run.
        store.set_status(Status::Running);
        for (slot, empty) in &catalog.channels {
            if staged.channels.contains(&slot.0) {
                is_kept[slot.0] = false;
            } else if !is_kept[slot.0] {
                empty(store);
            }
        }
        for item in stale {
            match &item.when_missing {
                WhenMissing::Nothing => {}
                WhenMissing::Reset(reset) => reset(store),
                WhenMissing::Keep => loaded.report.kept.push(item.name.clone()),
            }
        }
        staged.changes.into_iter().for_each(|change| change(store));
        let commands =
            slots.iter().zip(is_kept).filter(|(slot, _)| matches!(slot.kind, Kind::Command(_)));
        let is_kept: Vec<_> = commands.map(|(_, is_kept)| is_kept).collect();
        store.log_mut().retain(&|tag| is_kept[usize::from(tag.0)]);
        let bytes =
            catalog.queue_bytes.iter().map(|bytes| bytes(store)).fold(0, usize::saturating_add);
        store.log_mut().promise(bytes);
        staged.order.push(store);
        store.settle_states();
        store.set_status(if staged.started { Status::Ready } else { Status::New });
        loaded.report.missing = missing.iter().map(|item| item.name.clone()).collect();
        loaded.report.unknown = staged.unknown;
        Ok(loaded)
    }
}
