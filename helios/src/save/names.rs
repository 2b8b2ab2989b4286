//! The names under which a save stores a loop's phases and listings.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::blueprint::SystemId;
use crate::compiled::Loop;
use crate::encoding::Format;

/// The names that the macro gives a loop with `#[save]`.
pub trait StoredNames: Loop {
    /// The stored name of each phase.
    const PHASES: &'static [&'static str];
    /// One for each system.
    const LISTINGS: &'static [SavedListing];
}

/// How one listing of a function is saved.
pub struct SavedListing {
    /// Where it is listed: its phase, or a word such as `startup`.
    pub place: &'static str,
    /// Its label or its path. Several may be equal.
    pub name: &'static str,
    /// For a condition, the sorted names of the systems that it guards.
    pub guarded: &'static [&'static str],
    /// False under `#[save(skip)]`.
    pub saves_locals: bool,
}

/// The stored name of a listing, and its place among those that share it.
#[derive(Clone)]
pub(super) struct ListingName {
    shared: String,
    /// From 1.
    number: usize,
    count: usize,
    /// The number of the last of them that a file holds.
    last_saved: usize,
}

/// What finds one `Local` in a file.
pub(super) struct LocalNames {
    /// Of its item in the catalog.
    pub(super) position: usize,
    pub(super) system: SystemId,
    pub(super) listing: ListingName,
    /// `/2` and so on, for a listing's later ones.
    pub(super) suffix: String,
    pub(super) in_format_one: String,
}

impl SavedListing {
    fn shared_name(&self, format: Format) -> String {
        let Self { place, name, guarded, .. } = self;
        if format == Format::One || guarded.is_empty() {
            format!("{place}/{name}")
        } else {
            format!("{place}/{} if {name}", guarded.join(" & "))
        }
    }

    /// If `stored` is the name of this condition over some other systems, whether it still guards one.
    pub(super) fn still_guards(&self, stored: &str) -> bool {
        let guarded = (stored.strip_prefix(self.place))
            .and_then(|rest| rest.strip_prefix('/')?.strip_suffix(self.name)?.strip_suffix(" if "));
        guarded.is_some_and(|guarded| {
            guarded.split(" & ").any(|system| self.guarded.contains(&system))
        })
    }
}

impl ListingName {
    fn numbered(&self, number: usize) -> String {
        if number == 1 { self.shared.clone() } else { format!("{}#{number}", self.shared) }
    }

    /// Notes which listings no file holds. They keep their numbers, so that the others' do not change.
    pub(super) fn leave_out(names: &mut [Self], is_skipped: impl Iterator<Item = bool>) {
        let saved = names.iter().zip(is_skipped).filter(|(_, is_skipped)| !is_skipped);
        let last: BTreeMap<_, _> =
            saved.map(|(name, _)| (name.shared.clone(), name.number)).collect();
        for name in names {
            name.last_saved = last.get(&name.shared).copied().unwrap_or(name.count);
        }
    }

    pub(super) fn stored(&self) -> String {
        self.numbered(self.number)
    }

    /// A name that is another one if more or fewer listings share it.
    pub(super) fn counted(&self) -> String {
        format!("{}#{} of {}", self.shared, self.number, self.count)
    }

    /// Whether a file has as many listings of this name as the loop. If not, their order says nothing
    /// about which is which. Format 1 does not have them all.
    pub(super) fn is_certain(&self, format: Format, has: impl Fn(&str) -> bool) -> bool {
        format == Format::One
            || (has(&self.numbered(self.last_saved)) && !has(&self.numbered(self.count + 1)))
    }
}

pub(super) fn listing_names<L: StoredNames>(
    format: Format,
    systems: impl Iterator<Item = SystemId>,
) -> Vec<ListingName> {
    let mut counts = BTreeMap::new();
    let name = |system: SystemId| {
        let shared = L::LISTINGS[system.0].shared_name(format);
        let number = *counts.entry(shared.clone()).and_modify(|count| *count += 1).or_insert(1);
        ListingName { shared, number, count: number, last_saved: number }
    };
    let mut names: Vec<_> = systems.map(name).collect();
    for name in &mut names {
        name.count = counts[&name.shared];
        name.last_saved = name.count;
    }
    names
}
