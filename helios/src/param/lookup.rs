//! How a parameter's type finds what it stands for in the loop `L`.
//!
//! `gameloop!` emits one small impl for each declared type. The user's type is `Self` in all of
//! them, which keeps trait selection flat and lets an error begin with that type. The dynamic
//! builder has blanket impls.

use crate::blueprint::{SlotId, StateId};
use crate::channel::{Events, Queue, Rooms};
use crate::state::{State, StateCell};

/// Names a declared type.
#[derive(Clone, Copy)]
pub enum Key {
    /// A slot whose number is known at compile time.
    Slot(SlotId),
    /// Found when a dynamic loop is built. A function, since a constant cannot make a `TypeId`.
    #[cfg(feature = "dynamic")]
    Type(fn() -> TypeKey),
}

impl Key {
    pub(crate) const fn slot(self) -> SlotId {
        match self {
            Self::Slot(slot) => slot,
            #[cfg(feature = "dynamic")]
            Self::Type(_) => panic!("a `gameloop!` gives each of its types a slot"),
        }
    }
}

#[cfg(feature = "dynamic")]
#[derive(Clone, Copy)]
pub struct TypeKey {
    pub(crate) id: core::any::TypeId,
    pub(crate) name: &'static str,
}

/// What a system can borrow, while the values in `X` are lent to the loop.
///
/// # Safety
///
/// `find` returns the value that `KEY` names, which no other slot overlaps.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource of `{L}`",
    label = "this system borrows `{Self}`",
    note = "add `{Self}` to `resources {{ .. }}` (or to `states {{ .. }}`), or lend it in `fn update(..);`; a plugin lists another owner's under `needs {{ .. }}`",
    note = "a parameter names the declared type itself: for a `Box<dyn T>` or a `Vec<T>`, borrow the `Box` or the `Vec`",
    note = "a `Pace<M>` is declared by its phase instead: `fixed(hz = 60, pace = M)`",
    note = "events, commands and state requests are not borrowed: take `EventReader<E>`, `EventWriter<E>`, `CommandWriter<C>` or `NextState<S>` by value, as you do a `Local` or a struct that derives `Param`"
)]
pub unsafe trait Resource<L, X> {
    /// Where the loop keeps the resource.
    const KEY: Key;
    /// Whether the host lends the value for a frame, and the loop does not own it.
    const IS_LENT: bool = false;

    /// # Safety
    ///
    /// `root` points to the `X` of this frame if `IS_LENT`, and else to the loop's engine.
    unsafe fn find(root: *mut ()) -> *mut Self;
}

/// What is lent between frames.
pub struct NothingLent;

/// A resource that the loop owns: not a lent value, a state or `Time`.
///
/// # Safety
///
/// It is a field of the loop's storage.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource that `{L}` owns",
    label = "not in `resources {{ .. }}`",
    note = "add it to `resources {{ .. }}`; a state is reached with `state()` and `set_state()`, `Time` with `time()`, and a lent value only during a frame",
    note = "a `Pace<M>` is declared by its phase instead: `fixed(hz = 60, pace = M)`"
)]
pub unsafe trait Owned<L>: Resource<L, NothingLent> + Sized + 'static {}

/// # Safety
///
/// `KEY` names a part.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not listed as a part in `{L}`",
    label = "this system claims `{Self}`, or filters by it",
    note = "a component in `With` or `Without` must be listed too, since filters prove that two queries cannot meet",
    note = "list it under its resource, as in `parts(World) {{ {Self} }}`; a plugin lists another owner's as `needs {{ part {Self} }}`"
)]
pub unsafe trait Part<L>: Sized + 'static {
    /// The slot that stands for the part.
    const KEY: Key;
}

/// # Safety
///
/// `channel` returns the channel that `KEY` names.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an event of `{L}`",
    label = "this system reads or writes `{Self}`",
    note = "declare it with a scope and a capacity, as in `events {{ pass {Self}[64] }}`; or, if it is a command, take `CommandWriter<{Self}>`",
    note = "a plugin lists another owner's as `needs {{ event {Self} }}`"
)]
pub unsafe trait Event<L>: Sized + 'static {
    /// Where the loop keeps the channel.
    const KEY: Key;
    /// Whether the channel's buffers are on the heap or inline.
    type Rooms: Rooms;

    /// # Safety
    ///
    /// `root` points to the loop's engine.
    unsafe fn channel(root: *mut ()) -> *mut Events<Self, Self::Rooms>;
}

/// # Safety
///
/// `queue` returns the queue that `KEY` names.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a command of `{L}`",
    label = "this system pushes `{Self}`",
    note = "declare it with a capacity, as in `commands {{ {Self}[64] }}`; or, if it is an event, take `EventWriter<{Self}>`",
    note = "a plugin lists another owner's as `needs {{ command {Self} }}`"
)]
pub unsafe trait Command<L>: Sized + 'static {
    /// Where the loop keeps the queue.
    const KEY: Key;

    /// # Safety
    ///
    /// `root` points to the loop's engine.
    unsafe fn queue(root: *mut ()) -> *mut Queue<Self>;
}

/// # Safety
///
/// `KEY` and `ID` are this state's.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state of `{L}`",
    label = "used as a state here",
    note = "add it to `states {{ .. }}`; `Type::Variant` in a filter or a hook declares it too, but only if no plugin needs it"
)]
pub unsafe trait TrackedState<L>: Sized + 'static {
    /// Where the loop keeps the value.
    const KEY: Key;
    /// The number of the state among the loop's states.
    const ID: StateId;
    /// What a loop needs of the type's impl of `State`.
    const FACTS: StateFacts<Self>;
}

/// A type's impl of [`State`] as a value, so that a missing derive is reported in one place.
pub struct StateFacts<S: 'static> {
    pub(crate) variants: &'static [S],
    pub(crate) names: &'static [&'static str],
    pub(crate) cell: fn(S) -> StateCell,
}

impl<S: State> StateFacts<S> {
    pub(crate) const NEW: Self =
        Self { variants: S::VARIANTS, names: S::VARIANT_NAMES, cell: StateCell::new };
}
