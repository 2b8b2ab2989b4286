//! The lookup of `Time`, which every loop has, and the declarations of a loop's events and commands.

use super::engine::{Engine, Loop};
use crate::blueprint::{CommandSpec, EventSpec, Kind, SlotId};
use crate::param::{Command, Event, Key, Resource};
use crate::time::Time;

// SAFETY: The engine has one `Time`, in the first slot.
#[diagnostic::do_not_recommend]
unsafe impl<L: Loop, X> Resource<L, X> for Time {
    const KEY: Key = Key::Slot(SlotId::TIME);

    #[inline(always)]
    unsafe fn find(root: *mut ()) -> *mut Self {
        // SAFETY: `Time` is not lent, so `root` is the engine.
        unsafe { &raw mut (*L::internals(root.cast::<Engine<L>>())).time }
    }
}

/// The slot of an event that `#[hold(..)]` names.
pub const fn event_slot<L, E: Event<L>>() -> SlotId {
    E::KEY.slot()
}

pub(crate) const fn event_spec<L: Loop, E: Event<L>>() -> EventSpec {
    match L::ANALYSIS.blueprint.slots[E::KEY.slot().0].kind {
        Kind::Event(spec) => spec,
        _ => unreachable!(),
    }
}

pub(crate) const fn command_spec<L: Loop, C: Command<L>>() -> CommandSpec {
    match L::ANALYSIS.blueprint.slots[C::KEY.slot().0].kind {
        Kind::Command(spec) => spec,
        _ => unreachable!(),
    }
}
