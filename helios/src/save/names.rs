//! The names under which a save stores a loop's phases and listings.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::blueprint::SystemId;
use crate::compiled::Loop;

/// The names that the macro gives a loop with `#[save]`.
pub trait StoredNames: Loop {
    /// The stored name of each phase.
    const PHASES: &'static [&'static str];
    /// One for each system.
    const LISTINGS: &'static [SavedListing];
}

/// How one listing of a function is saved.
pub struct SavedListing {
    /// Several may be equal.
    pub name: &'static str,
    /// False under `#[save(skip)]`.
    pub saves_locals: bool,
}

/// The stored names of some listings. Of those that are equal, the later ones get a number.
pub(super) fn listing_names<L: StoredNames>(
    systems: impl Iterator<Item = SystemId>,
) -> Vec<String> {
    let mut counts = BTreeMap::new();
    let name = |system: SystemId| {
        let name = L::LISTINGS[system.0].name;
        match *counts.entry(name).and_modify(|count| *count += 1).or_insert(1_usize) {
            1 => name.into(),
            number => format!("{name}#{number}"),
        }
    };
    systems.map(name).collect()
}
