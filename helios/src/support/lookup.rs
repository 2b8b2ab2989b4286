//! Finds a declared type's storage. The macro emits one small impl for each type.
//!
//! The user's type is `Self` in all of them, which keeps trait selection flat and lets an error
//! begin with that type.

use super::context::Context;
use super::engine::{Engine, Loop};
use crate::channel::{Events, Queue, Room, Rooms};
use crate::plan::{CommandSpec, EventSpec, Kind, Mask, Slot, SlotId, StateId, StateSpec};
use crate::transition::StateCell;
use crate::{State, StateMask, Time};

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

/// # Safety
///
/// `SLOT` and `ID` are this state's.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state of `{L}`",
    label = "used as a state here",
    note = "add it to `states {{ .. }}`; without that, only a state named as `Type::Variant` in a filter or a hook is tracked"
)]
pub unsafe trait TrackedState<L>: Sized + 'static {
    const SLOT: SlotId;
    const ID: StateId;
    const FACTS: StateFacts<Self>;
}

/// A type's impl of [`State`] as a value, so that a missing derive is reported in one place.
pub struct StateFacts<S: 'static> {
    variants: &'static [S],
    names: &'static [&'static str],
    cell: fn(S) -> StateCell,
}

pub const fn state_facts<S: State>() -> StateFacts<S> {
    StateFacts { variants: S::VARIANTS, names: S::VARIANT_NAMES, cell: StateCell::new }
}

pub fn new_state<L, S: TrackedState<L>>(initial: S) -> StateCell {
    (S::FACTS.cell)(initial)
}

pub const fn mask<L, S: TrackedState<L>>(mask: StateMask<S>) -> Mask {
    Mask { state: S::ID, bits: mask.bits() }
}

pub const fn state_slot<L, S: TrackedState<L>>(name: &'static str) -> Slot {
    Slot { name, kind: Kind::State(StateSpec { id: S::ID, variants: S::FACTS.names }) }
}

/// The current value of a state. The checker allows it to be borrowed only with `&`.
///
/// # Safety
///
/// `storage` is that of a live [`Engine`].
#[inline(always)]
pub unsafe fn state_value<L: Loop, S: TrackedState<L>>(storage: *mut L::Storage) -> *mut S {
    // SAFETY: By the contract. Only the loop writes `current`, and never while a system runs.
    let current = unsafe { (*Context::<L>::cell(storage.cast(), S::ID)).current };
    core::ptr::from_ref(&S::FACTS.variants[current.index()]).cast_mut()
}

pub fn new_events<L: Loop, E: Event<L>>() -> Events<E, E::Rooms> {
    Events::new(
        const { L::PLAN.blueprint.slots[E::SLOT.0].name },
        const { L::PLAN.analysis.traffic[E::SLOT.0].shape },
        const { event_spec::<L, E>().overflow },
    )
}

pub fn new_queue<L: Loop, C: Command<L>>() -> Queue<C, C::Room> {
    let CommandSpec { capacity, overflow, .. } = const { command_spec::<L, C>() };
    Queue::new(const { L::PLAN.blueprint.slots[C::SLOT.0].name }, capacity, overflow)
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

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no initialiser, and does not implement `Default`",
    label = "the loop has to build this",
    note = "give it an initialiser, as in `resources {{ {Self} = .. }}` or `states {{ {Self} = .. }}`; or derive `Default`"
)]
pub trait HasDefault: Default {}

#[diagnostic::do_not_recommend]
impl<T: Default> HasDefault for T {}

#[inline(always)]
pub fn default<T: HasDefault>() -> T {
    T::default()
}

/// An argument of `update`, on its way to becoming a pointer that `find` returns.
pub trait Lend {
    type Value: ?Sized;

    fn lend(self) -> *mut Self::Value;
}

impl<T: ?Sized> Lend for &T {
    type Value = T;

    #[inline(always)]
    fn lend(self) -> *mut T {
        core::ptr::from_ref(self).cast_mut()
    }
}

impl<T: ?Sized> Lend for &mut T {
    type Value = T;

    #[inline(always)]
    fn lend(self) -> *mut T {
        self
    }
}
