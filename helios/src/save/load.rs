//! Decodes every item of a save, and only then changes the loop.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::Read;

use super::catalog::Catalog;
use super::staged::{Order, Staged};
use super::{Report, Store};
use crate::blueprint::Kind;
use crate::compiled::Loop;
use crate::encoding::{Block, BlockKind, Error, Source, decode};
use crate::frame::Status;

pub(crate) struct Loaded {
    pub(crate) report: Report,
    /// For each of the file's items, its position in the catalog.
    pub(crate) positions: Vec<Option<usize>>,
}

/// Loads the save that begins with the block which `source` has just read.
pub(crate) fn load<S: Store>(
    catalog: &Catalog<S>,
    store: &mut S,
    source: &mut Source<impl Read>,
) -> Result<Loaded, Error> {
    S::Loop::remind_stores(store);
    let mut staged = Staged {
        changes: Vec::with_capacity(catalog.items.len()),
        started: false,
        channels: Vec::new(),
        order: Order::default(),
        unknown: Vec::new(),
    };
    let (mut is_found, mut positions) = (alloc::vec![false; catalog.items.len()], Vec::new());
    if catalog.position(source.block.kind, &source.block.name) != Some(0) {
        return Err(Error::damaged("a save does not begin with `Time`"));
    }
    while source.block.kind.is_item() {
        let Block { kind, name, data } = &source.block;
        let position = catalog.position(*kind, name);
        match position {
            None => staged.unknown.push(name.clone()),
            Some(position) if core::mem::replace(&mut is_found[position], true) => {
                return Err(Error::damaged(format_args!("it has `{name}` twice")).about(name));
            }
            Some(position) => (catalog.items[position].decode)(store, data, &mut staged)
                .map_err(|cause| Error::mismatch(name, cause))?,
        }
        positions.push(position);
        source.expect_more()?;
    }
    if source.block.kind != BlockKind::End || decode(&source.block.data) != Ok(positions.len()) {
        return Err(Error::damaged("a save has more or fewer items than its end says"));
    }
    let unknown = apply(catalog, store, staged)?;
    let missing = catalog.items.iter().zip(is_found).filter(|(_, is_found)| !is_found);
    let missing = missing.map(|(item, _)| item.name.clone()).collect();
    Ok(Loaded { report: Report { missing, unknown }, positions })
}

/// Returns the names that were passed over.
fn apply<S: Store>(
    catalog: &Catalog<S>,
    store: &mut S,
    mut staged: Staged<S>,
) -> Result<Vec<String>, Error> {
    let slots = S::Loop::ANALYSIS.blueprint.slots;
    let mut is_replaced = alloc::vec![false; slots.len()];
    staged.channels.iter().for_each(|slot| is_replaced[slot.0] = true);
    // A panic may have left the other channels in the middle of a frame, and shutdown leaves what
    // no frame expects.
    let keeps_others = matches!(store.status(), Status::New | Status::Ready);
    let commands =
        slots.iter().zip(&is_replaced).filter(|(slot, _)| matches!(slot.kind, Kind::Command(_)));
    let is_kept: Vec<_> = commands.map(|(_, is_replaced)| keeps_others && !is_replaced).collect();
    staged.order.check(&catalog.names)?;

    // If a destructor or an `apply` panics, the loop is half of each and must not run.
    store.set_status(Status::Running);
    for (_, empty) in
        catalog.channels.iter().filter(|(slot, _)| !keeps_others && !is_replaced[slot.0])
    {
        empty(store);
    }
    staged.changes.into_iter().for_each(|change| change(store));
    store.log_mut().retain(&|tag| is_kept[usize::from(tag.0)]);
    let bytes = catalog.queue_bytes.iter().map(|bytes| bytes(store)).fold(0, usize::saturating_add);
    store.log_mut().promise(bytes);
    staged.order.push(store);
    store.settle_states();
    store.set_status(if staged.started { Status::Ready } else { Status::New });
    Ok(staged.unknown)
}
