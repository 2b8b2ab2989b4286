//! The checksums that follow a frame, and which of a recording's belong to which of a loop's items.
//!
//! A recording lists its checks once, by name. After that a frame has only those that have changed.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::Error;
use crate::compiled::Loop;
use crate::encoding::{BlockKind, Blocks, Bytes, Checksum, Data, Format};
use crate::save::generated::Catalog;
use crate::save::{Loaded, Store};

/// Stands for a check that is not made.
const ABSENT: u32 = 0;

/// The kind and the name of an item, and one of its aspects.
type Check<Name> = (u8, Name, Name);

fn measure<S: Store>(catalog: &Catalog<S>, store: &S, all: &mut Vec<Option<Checksum>>) {
    S::Loop::remind_stores(store);
    all.clear();
    catalog.items.iter().for_each(|item| (item.check)(store, all));
}

/// One checksum of all that a replay compares. `measured` is room to work in.
#[cfg(feature = "inspect")]
pub(crate) fn digest<S: Store>(
    catalog: &Catalog<S>,
    store: &S,
    measured: &mut Vec<Option<Checksum>>,
) -> Checksum {
    measure(catalog, store, measured);
    Checksum::of_all(measured)
}

fn stored(checksum: Option<Checksum>) -> u32 {
    checksum.map_or(ABSENT, Checksum::stored)
}

/// The recorder's side.
#[derive(Default)]
pub(crate) struct Writer {
    written: Vec<u32>,
    measured: Vec<Option<Checksum>>,
    bytes: Vec<u8>,
}

impl Writer {
    pub(crate) fn list<S>(catalog: &Catalog<S>, blocks: &mut Blocks) -> Result<(), Error> {
        let checks = catalog.items.iter().flat_map(|item| {
            item.aspects.iter().map(|aspect| (item.kind as u8, &*item.name, &**aspect))
        });
        blocks.push(BlockKind::Checked, "", &checks.collect::<Vec<Check<_>>>())
    }

    /// Adds a bit for each check, and then the checksum of each whose bit is set.
    pub(crate) fn push<S: Store>(
        &mut self,
        catalog: &Catalog<S>,
        store: &S,
        blocks: &mut Blocks,
    ) -> Result<(), Error> {
        measure(catalog, store, &mut self.measured);
        self.written.resize(self.measured.len(), ABSENT);
        self.bytes.clear();
        self.bytes.resize(self.measured.len().div_ceil(8), 0);
        for (index, (written, &measured)) in self.written.iter_mut().zip(&self.measured).enumerate()
        {
            if core::mem::replace(written, stored(measured)) != *written {
                self.bytes[index / 8] |= 1 << (index % 8);
                self.bytes.extend(written.to_le_bytes());
            }
        }
        blocks.push(BlockKind::Checksums, "", &Bytes(&self.bytes))
    }
}

/// The replay's side.
#[derive(Clone)]
pub(super) struct Reader {
    format: Format,
    /// The latest checksum of each of the recording's checks. Format 1 has one for each item.
    recorded: Vec<Option<u32>>,
    /// The checks that both sides have.
    pairs: Vec<Pair>,
    measured: Vec<Option<Checksum>>,
    bytes: Vec<u8>,
}

#[derive(Clone)]
struct Pair {
    /// The position in the catalog.
    item: usize,
    recorded: usize,
    measured: usize,
}

fn damaged() -> Error {
    Error::damaged("a frame's checksums are not those of its items")
}

impl Reader {
    pub(super) fn new(format: Format, loaded: &Loaded) -> Self {
        let mut reader = Self {
            format,
            recorded: Vec::new(),
            pairs: Vec::new(),
            measured: Vec::new(),
            bytes: Vec::new(),
        };
        reader.follow_save(loaded);
        reader
    }

    /// In format 1 the checks are the items of the latest save.
    pub(super) fn follow_save(&mut self, loaded: &Loaded) {
        if self.format == Format::One {
            let items = loaded.items.iter().enumerate();
            self.pairs = items
                .filter_map(|(recorded, it)| {
                    Some(Pair { item: it.position?, recorded, measured: 0 })
                })
                .collect();
            self.recorded = alloc::vec![None; loaded.items.len()];
        }
    }

    /// Reads the list of checks, which follows the save `loaded`.
    pub(super) fn follow_list<S>(
        &mut self,
        catalog: &Catalog<S>,
        loaded: &Loaded,
        data: &[u8],
    ) -> Result<(), Error> {
        let checks: Vec<Check<&str>> = Data::new(data).decode().map_err(|_| damaged())?;
        let items =
            loaded.items.iter().filter_map(|it| Some(((it.kind as u8, &*it.name), it.position?)));
        let items: BTreeMap<_, _> = items.collect();
        let own =
            catalog.items.iter().enumerate().flat_map(|(position, item)| {
                item.aspects.iter().map(move |aspect| (position, aspect))
            });
        let own: BTreeMap<(usize, &str), usize> =
            own.map(|(item, aspect): (_, &String)| (item, &**aspect)).zip(0..).collect();
        let pair = |(recorded, &(kind, name, aspect)): (usize, &Check<&str>)| {
            let item = *items.get(&(kind, name))?;
            Some(Pair { item, recorded, measured: *own.get(&(item, aspect))? })
        };
        self.pairs = checks.iter().enumerate().filter_map(pair).collect();
        self.recorded = alloc::vec![None; checks.len()];
        Ok(())
    }

    /// Reads the checksums of one frame.
    pub(super) fn follow_frame(&mut self, data: &[u8]) -> Result<(), Error> {
        let count = self.recorded.len();
        if self.format == Format::One {
            let recorded = Data::new(data).decode::<Vec<_>>().ok();
            self.recorded = recorded.filter(|it| it.len() == count).ok_or_else(damaged)?;
            return Ok(());
        }
        let bytes: &[u8] = Data::new(data).decode().map_err(|_| damaged())?;
        let (bits, mut changed) = bytes.split_at_checked(count.div_ceil(8)).ok_or_else(damaged)?;
        for index in (0..count).filter(|index| bits[index / 8] >> (index % 8) & 1 == 1) {
            let (&checksum, rest) = changed.split_first_chunk().ok_or_else(damaged)?;
            (self.recorded[index], changed) =
                (Some(u32::from_le_bytes(checksum)).filter(|&it| it != ABSENT), rest);
        }
        if changed.is_empty() { Ok(()) } else { Err(damaged()) }
    }

    /// The [`digest`] of the loop. It saves the work if `compare` has just measured the same frame.
    #[cfg(feature = "inspect")]
    pub(super) fn digest<S: Store>(
        &mut self,
        catalog: &Catalog<S>,
        store: &S,
        is_compared: bool,
    ) -> Checksum {
        if is_compared && self.format != Format::One {
            return Checksum::of_all(&self.measured);
        }
        digest(catalog, store, &mut self.measured)
    }

    /// The positions in the catalog of the items that differ from the recording.
    pub(super) fn compare<S: Store>(&mut self, catalog: &Catalog<S>, store: &S) -> Vec<usize> {
        if self.format != Format::One {
            measure(catalog, store, &mut self.measured);
        }
        let mut own = |pair: &Pair| match self.format {
            Format::One => {
                self.bytes.clear();
                catalog.items[pair.item].encode_in_format_one.as_ref()?(store, &mut self.bytes)
                    .ok()?;
                Some(crc32fast::hash(&self.bytes))
            }
            Format::Two => self.measured[pair.measured].map(Checksum::stored),
        };
        let differs = |pair: &&Pair| {
            self.recorded[pair.recorded].zip(own(pair)).is_some_and(|(theirs, ours)| theirs != ours)
        };
        let mut items: Vec<_> = self.pairs.iter().filter(differs).map(|pair| pair.item).collect();
        items.dedup();
        items
    }
}
