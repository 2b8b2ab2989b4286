//! Finds a declared type's storage. The macro emits one small impl for each type.
//!
//! The user's type is `Self` in all of them, which keeps trait selection flat and lets an error
//! begin with that type.

use super::engine::{Engine, Loop};
use crate::Time;
use crate::channel::{Events, Queue, Room, Rooms};
use crate::plan::{CommandSpec, EventSpec, Kind, SlotId};

/// What a system can borrow in the loop `L`, while the values in `X` are lent to it.
///
/// # Safety
///
/// `find` returns the value in `SLOT`, which no other slot overlaps.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource of `{L}`",
    label = "this system borrows `{Self}`",
    note = "add `{Self}` to `resources {{ .. }}` (or to `states {{ .. }}`), or lend it in `fn update(..);`",
    note = "events, commands and state requests are not borrowed: take `EventReader<E>`, `EventWriter<E>`, `CommandWriter<C>` or `NextState<S>` by value"
)]
pub unsafe trait Resource<L: Loop, X> {
    const SLOT: SlotId;

    /// # Safety
    ///
    /// `storage` is that of a live [`Engine`], and `lent` is valid.
    unsafe fn find(storage: *mut L::Storage, lent: *const X) -> *mut Self;
}

/// What is lent between frames.
pub struct NothingLent;

// SAFETY: The engine has one `Time`, in the first slot.
#[diagnostic::do_not_recommend]
unsafe impl<L: Loop, X> Resource<L, X> for Time {
    const SLOT: SlotId = SlotId::TIME;

    #[inline(always)]
    unsafe fn find(storage: *mut L::Storage, _: *const X) -> *mut Self {
        // SAFETY: An engine begins with its storage.
        unsafe { &raw mut (*storage.cast::<Engine<L>>()).time }
    }
}

/// # Safety
///
/// `channel` returns the channel in `SLOT`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an event of `{L}`",
    label = "this system reads or writes `{Self}`",
    note = "declare it with a scope and a capacity, as in `events {{ pass {Self}[64] }}`; or, if it is a command, take `CommandWriter<{Self}>`"
)]
pub unsafe trait Event<L: Loop>: Sized + 'static {
    const SLOT: SlotId;
    type Rooms: Rooms;

    /// # Safety
    ///
    /// `storage` is valid.
    unsafe fn channel(storage: *mut L::Storage) -> *mut Events<Self, Self::Rooms>;
}

/// # Safety
///
/// `queue` returns the queue in `SLOT`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a command of `{L}`",
    label = "this system pushes `{Self}`",
    note = "declare it with a capacity, as in `commands {{ {Self}[64] }}`; or, if it is an event, take `EventWriter<{Self}>`"
)]
pub unsafe trait Command<L: Loop>: Sized + 'static {
    const SLOT: SlotId;
    type Room: Room;

    /// # Safety
    ///
    /// `storage` is valid.
    unsafe fn queue(storage: *mut L::Storage) -> *mut Queue<Self, Self::Room>;
}

pub(super) const fn event_spec<L: Loop, E: Event<L>>() -> EventSpec {
    match L::PLAN.blueprint.slots[E::SLOT.0].kind {
        Kind::Event(spec) => spec,
        _ => unreachable!(),
    }
}

pub(super) const fn command_spec<L: Loop, C: Command<L>>() -> CommandSpec {
    match L::PLAN.blueprint.slots[C::SLOT.0].kind {
        Kind::Command(spec) => spec,
        _ => unreachable!(),
    }
}
