//! Builds a loop's channels, and the values that have no initialiser.

use super::Loop;
use super::lookup::{command_spec, event_spec};
use crate::channel::{Events, Queue};
use crate::param::{Command, Event};
use crate::util::by_value;

/// Returns the loop whose storage `make` returns.
///
/// With the plain `Game(Engine { storage: make() })`, a debug build keeps a copy of the storage on the
/// stack for each wrapper, and a large inline loop overflows it. So this calls `make` as if it
/// returned the loop, and the storage is made in the very place where the caller wants that.
#[inline]
pub fn build<L: Loop, F: FnOnce() -> L::Storage>(make: F) -> L {
    #[inline]
    fn call<S>(make: impl FnOnce() -> S) -> S {
        make()
    }

    // SAFETY:
    // - A loop is transparent around its engine, and that around its storage, so functions return
    //   them alike.
    // - Any storage is a valid loop. Making one takes `Internals::new`, whose caller vouches for the
    //   other fields, and safe code cannot borrow one: see `MustNotImplementDrop`.
    let call = unsafe { core::mem::transmute::<fn(F) -> L::Storage, fn(F) -> L>(call) };
    call(make)
}

/// An empty channel for `E`, in the shape that the analysis gives it.
#[inline]
pub fn new_events<L: Loop, E: Event<L>>() -> Events<E, E::Rooms> {
    // SAFETY: `write_events` makes a whole channel.
    unsafe { by_value(|place| write_events::<L, E>(place)) }
}

/// Like [`new_events`], in place.
///
/// # Safety
///
/// `place` is valid for writes.
#[inline]
pub unsafe fn write_events<L: Loop, E: Event<L>>(place: *mut Events<E, E::Rooms>) {
    // SAFETY: `place` is valid for writes.
    unsafe {
        Events::write(
            place,
            const { L::ANALYSIS.blueprint.slots[E::KEY.slot().0].name },
            const { L::ANALYSIS.slots[E::KEY.slot().0].shape },
            const { event_spec::<L, E>().overflow },
            const {
                let facts = &L::ANALYSIS.slots[E::KEY.slot().0];
                L::WAITERS.split_at(facts.first_cursor).1.split_at(facts.shape.cursors).0
            },
        );
    }
}

/// An empty queue for `C`, with its declared capacity.
pub fn new_queue<L: Loop, C: Command<L>>() -> Queue<C> {
    Queue::new(
        const { L::ANALYSIS.blueprint.slots[C::KEY.slot().0].name },
        &const { command_spec::<L, C>() },
        const { L::LOG.alignment },
    )
}

/// `Default`, with an error that says why a loop needs it.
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

/// What `new` returns for the loop `L`.
#[diagnostic::on_unimplemented(
    message = "`new` cannot return `{Self}`",
    label = "expected `Self` or a `Result` of it",
    note = "declare `fn new(..);` or `fn new(..) -> Result<Self, E>;`"
)]
pub trait Built<L> {
    /// The same with another type in place of the loop.
    type With<T>;

    /// Wraps the loop, for `new`.
    fn built(value: L) -> Self;
    /// Wraps a borrow of it, for `new_in`.
    fn with<T>(value: T) -> Self::With<T>;
}

#[diagnostic::do_not_recommend]
impl<L, E> Built<L> for Result<L, E> {
    type With<T> = Result<T, E>;

    #[inline(always)]
    fn with<T>(value: T) -> Result<T, E> {
        Ok(value)
    }

    #[inline(always)]
    fn built(value: L) -> Self {
        Ok(value)
    }
}
