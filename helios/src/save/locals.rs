//! `Local`s, which are stored under the names of their listings.
#![allow(unsafe_code)]

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use super::Store;
use super::catalog::Catalog;
use super::item::{Item, Owner, shown_by};
use super::names::{ListingName, LocalNames, StoredNames, listing_names};
use crate::blueprint::SystemId;
use crate::compiled::Loop;
use crate::encoding::{BlockKind, Format};
use crate::param::Needs;
use crate::util::each;

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    pub(super) fn add_locals(&mut self) {
        let count = |system: &SystemId| count_locals(S::Loop::CALLS[system.0].needs);
        let is_saved = |system: &SystemId| S::Loop::LISTINGS[system.0].saves_locals;
        let systems = (0..S::Loop::CALLS.len()).map(SystemId).filter(|system| count(system) > 0);
        let first_names = listing_names::<S::Loop>(Format::One, systems.clone());
        let mut names = listing_names::<S::Loop>(Format::LATEST, systems.clone());
        ListingName::leave_out(&mut names, systems.clone().map(|system| !is_saved(&system)));
        let mut indices = 0..;
        for ((system, listing), first_name) in systems.zip(names).zip(first_names) {
            for (number, index) in (1..=count(&system)).zip(&mut indices) {
                if !is_saved(&system) {
                    continue;
                }
                let suffix = if number == 1 { String::new() } else { format!("/{number}") };
                let Some(item) = Self::local(listing.stored() + &suffix, system, index) else {
                    continue;
                };
                let (position, in_format_one) = (self.items.len(), first_name.stored() + &suffix);
                self.add(item);
                self.locals.push(LocalNames {
                    position,
                    system,
                    listing: listing.clone(),
                    suffix,
                    in_format_one,
                });
            }
        }
    }

    fn local(name: String, system: SystemId, index: usize) -> Option<Item<S>> {
        let kind = S::Loop::LOCALS[index].kind;
        let codec = kind.saving?.codec;
        let item = Item::<S>::new(
            (BlockKind::Local, name, Owner::System(system)),
            move |store, out| (codec.encode)(store.local(index), out),
            move |_, data, staged| {
                let value = (codec.decode)(data)?;
                staged.push(move |store| (codec.assign)(store.local_mut(index), value));
                Ok(())
            },
        );
        let item = shown_by!(item, move |store: &S, view| (codec.view)(store.local(index), view));
        let reset = move |store: &mut S| {
            let place: *mut dyn Any = store.local_mut(index);
            // SAFETY: The place holds a value of this kind, and is borrowed exclusively.
            unsafe { (kind.reset)(place.cast()) };
        };
        Some(
            item.compared_by(move |store| Some((codec.checksum)(store.local(index))))
                .reset_by(reset),
        )
    }

    /// For each of a file's `Local`s, the position of the item that it belongs to.
    pub(super) fn match_locals(&self, stored: &[&str], format: Format) -> Vec<Option<usize>> {
        let in_file: BTreeSet<_> = stored.iter().copied().collect();
        let name = |local: &LocalNames| match format {
            Format::One => local.in_format_one.clone(),
            Format::Two => self.items[local.position].name.clone(),
        };
        let certain = self
            .locals
            .iter()
            .filter(|it| it.listing.is_certain(format, |name| in_file.contains(name)));
        let mut positions: BTreeMap<_, _> =
            certain.map(|local| (name(local), local.position)).collect();

        // A condition is still the same one when its pass has gained or lost a system.
        let strays: Vec<_> =
            in_file.iter().filter(|name| self.position(BlockKind::Local, name).is_none()).collect();
        let orphans: Vec<_> =
            self.locals.iter().filter(|local| !in_file.contains(&*name(local))).collect();
        let fits = |local: &LocalNames, stray: &str| {
            stray
                .strip_suffix(&local.suffix)
                .is_some_and(|it| S::Loop::LISTINGS[local.system.0].still_guards(it))
        };
        for local in &orphans {
            if let Some(stray) = only(strays.iter().filter(|stray| fits(local, stray)))
                && only(orphans.iter().filter(|other| fits(other, stray))).is_some()
            {
                positions.insert(String::from(**stray), local.position);
            }
        }
        stored.iter().map(|&name| positions.get(name).copied()).collect()
    }
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}

fn count_locals(needs: &Needs) -> usize {
    match needs {
        Needs::All(parts) => parts.iter().map(|part| count_locals(part)).sum(),
        other => matches!(other, Needs::Local(_)).into(),
    }
}

/// Whether all the `Local`s of these systems were listed with the code that saves them.
pub const fn can_save_locals<L: Loop>(systems: &[usize]) -> bool {
    const fn can_save(needs: &Needs) -> bool {
        if let Needs::All(parts) = *needs {
            each!(part in parts => {
                if !can_save(part) {
                    return false;
                }
            });
        }
        !matches!(needs, Needs::Local(kind) if kind.saving.is_none())
    }

    each!(system in systems => {
        if !can_save(L::CALLS[*system].needs) {
            return false;
        }
    });
    true
}
