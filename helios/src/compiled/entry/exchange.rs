//! How a plugin's entries reach a loop.
//!
//! Anyone can write what a plugin expands to, so nothing here trusts it: an entry is checked against the
//! place that the loop gives it, and a mask against the loop's states.

use core::marker::PhantomData;

use super::{Code, Entry, Lister};
use crate::blueprint::{Mask, Place, System};
use crate::compiled::Loop;
use crate::param::Needs;
use crate::util::each;

/// The entries and masks of a plugin, or of one stage that has needs of its own.
pub struct Exports<L: Loop, By, const ENTRIES: usize, const MASKS: usize> {
    pub entries: [Entry<L, By>; ENTRIES],
    pub masks: [Mask; MASKS],
}

/// Accepts entries that were listed with the same lifetimes and lent types as the loop's own lister.
pub const fn own<'w, L: Loop, X, O, const N: usize>(
    _: Lister<'w, L, X, O>,
    listed: [Entry<L, Lister<'w, L, X, O>>; N],
) -> [Entry<L>; N] {
    let mut entries = [Entry::VACANT; N];
    each!(index in 0, N => {
        let Entry { system, call, has_locals, .. } = listed[index];
        entries[index] = Entry { system, call, has_locals, by: PhantomData };
    });
    entries
}

/// [`own`], for a plugin's exports.
pub const fn import<'w, L: Loop, X, O, const ENTRIES: usize, const MASKS: usize>(
    lister: Lister<'w, L, X, O>,
    exports: Exports<L, Lister<'w, L, X, O>, ENTRIES, MASKS>,
) -> Exports<L, (), ENTRIES, MASKS> {
    Exports { entries: own(lister, exports.entries), masks: exports.masks }
}

const FORGED: &str =
    "this plugin's outline does not match its systems, so `plugin!` did not write it";

impl<L: Loop, const ENTRIES: usize, const MASKS: usize> Exports<L, (), ENTRIES, MASKS> {
    /// The entry at `index`, for a place that is not in a parallel pass. It has no options yet.
    #[track_caller]
    pub const fn entry(&self, index: usize, place: Place, name: &'static str) -> Entry<L> {
        let mut entry = self.entries[index];
        if let Code::Either(serial, _) = entry.call.code {
            entry.call.code = Code::System(serial);
        }
        let fits = match (entry.system.place, place, entry.call.code) {
            (Place::Handler(listed), Place::Handler(slot), Code::Handler(_))
            | (Place::Listener(listed), Place::Listener(slot), Code::Listener(_)) => {
                listed.0 == slot.0
            }
            (Place::Condition(_), Place::Condition(_), Code::Condition(_))
            | (
                Place::Startup,
                Place::Pass(_) | Place::Startup | Place::Shutdown | Place::Hook(_) | Place::Manager,
                Code::System(_),
            ) => true,
            _ => false,
        };
        assert!(fits, "{}", FORGED);
        entry.placed(place, name)
    }

    /// `N` consecutive entries from `first` on, all for one place.
    #[track_caller]
    pub const fn row<const N: usize>(
        &self,
        first: usize,
        place: Place,
        names: [&'static str; N],
    ) -> [Entry<L>; N] {
        let mut row = [Entry::VACANT; N];
        each!(index in 0, N => { row[index] = self.entry(first + index, place, names[index]); });
        row
    }

    /// An entry for a parallel pass. `refusal` is the error for a system that cannot go there.
    #[track_caller]
    pub const fn job(
        &self,
        index: usize,
        place: Place,
        name: &'static str,
        refusal: &str,
    ) -> Entry<L> {
        let mut entry = self.entries[index];
        if let Code::Either(_, job) = entry.call.code {
            entry.call.code = Code::Job(job.shim);
            #[cfg(feature = "dynamic")]
            {
                entry.call.bound = job.bound;
            }
        }
        assert!(matches!(entry.call.code, Code::Job(_)), "{}", refusal);
        entry.placed(place, name)
    }

    /// The mask at `index`, for a loop with this many states.
    #[track_caller]
    pub const fn mask(&self, index: usize, states: usize) -> Mask {
        assert!(self.masks[index].state.0 < states, "{}", FORGED);
        self.masks[index]
    }

    /// Whether a snapshot can copy all the `Local`s.
    pub const fn are_cloned(&self) -> bool {
        const fn all(needs: &Needs) -> bool {
            match *needs {
                Needs::Local(kind) => return kind.copying.is_some(),
                Needs::All(parts) => each!(part in parts => {
                    if !all(part) {
                        return false;
                    }
                }),
                Needs::One(..) | Needs::Edits(_) => {}
            }
            true
        }

        each!(entry in self.entries.as_slice() => {
            if entry.has_locals && !all(entry.call.needs) {
                return false;
            }
        });
        true
    }
}

impl<L: Loop> Entry<L> {
    /// The entry in a new place. Its options are dropped, since nothing has checked the numbers in them.
    const fn placed(&self, place: Place, name: &'static str) -> Self {
        let mut entry = Self { system: System::new(name, place, self.system.uses), ..*self };
        entry.call.resets = &[];
        entry
    }
}
