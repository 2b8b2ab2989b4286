//! Which systems can change an item, for the error of a replay that diverges.

use super::Store;
use super::catalog::Catalog;
use super::item::{Item, Owner};
use crate::blueprint::{Access, Kind, Place, SlotId, SystemId};
use crate::compiled::Loop;

/// Whether the system can change the slot, or any of its parts.
pub(super) fn can_write<L: Loop>(system: SystemId, slot: SlotId) -> bool {
    let blueprint = &L::ANALYSIS.blueprint;
    let is_within =
        |part: SlotId, whole| matches!(blueprint.slots[part.0].kind, Kind::Part(it) if it == whole);
    let edits = L::CALLS[system.0].needs.editing().map(|store| store.slot);
    edits.is_some_and(|store| store == slot || is_within(slot, store))
        || blueprint.systems[system.0].uses.iter().any(|used| match used.access {
            Access::BorrowMut => used.slot == slot || is_within(slot, used.slot),
            // A store lets its parts be changed through `&`.
            Access::Borrow => is_within(slot, used.slot),
            Access::ClaimMut => used.slot == slot || is_within(used.slot, slot),
            Access::Write | Access::Command | Access::Request => used.slot == slot,
            Access::Read
            | Access::Transition
            | Access::Share
            | Access::Claim
            | Access::Has
            | Access::Lacks => false,
        })
}

/// Whether the system is the handler of a command that nobody can give.
fn never_runs<L: Loop>(system: SystemId) -> bool {
    let Place::Handler(command) = L::ANALYSIS.blueprint.systems[system.0].place else {
        return false;
    };
    let is_external =
        matches!(L::ANALYSIS.blueprint.slots[command.0].kind, Kind::Command(spec) if spec.external);
    !is_external && !(0..L::CALLS.len()).any(|other| can_write::<L>(SystemId(other), command))
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    pub(crate) fn writers(item: &Item<S>) -> impl Iterator<Item = &'static str> {
        let (owner, systems) = (item.owner, S::Loop::ANALYSIS.blueprint.systems);
        let writers = (0..systems.len()).map(SystemId).filter(move |&system| match owner {
            Owner::Loop => false,
            Owner::System(owner) => owner == system,
            Owner::Slot(slot) => {
                can_write::<S::Loop>(system, slot) && !never_runs::<S::Loop>(system)
            }
        });
        writers.map(move |system| systems[system.0].name)
    }
}
