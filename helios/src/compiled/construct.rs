//! Builds a loop's channels, and the values that have no initialiser.

use super::Loop;
use super::lookup::{command_spec, event_spec};
use crate::blueprint::CommandSpec;
use crate::channel::{Events, Queue};
use crate::param::{Command, Event};

pub fn new_events<L: Loop, E: Event<L>>() -> Events<E, E::Rooms> {
    Events::new(
        const { L::ANALYSIS.blueprint.slots[E::KEY.slot().0].name },
        const { L::ANALYSIS.slots[E::KEY.slot().0].shape },
        const { event_spec::<L, E>().overflow },
        const {
            let facts = &L::ANALYSIS.slots[E::KEY.slot().0];
            L::WAITERS.split_at(facts.first_cursor).1.split_at(facts.shape.cursors).0
        },
    )
}

pub fn new_queue<L: Loop, C: Command<L>>() -> Queue<C, C::Room> {
    let CommandSpec { capacity, overflow, .. } = const { command_spec::<L, C>() };
    Queue::new(const { L::ANALYSIS.blueprint.slots[C::KEY.slot().0].name }, capacity, overflow)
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

/// What `new` returns for the loop `L`.
#[diagnostic::on_unimplemented(
    message = "`new` cannot return `{Self}`",
    label = "expected `Self` or a `Result` of it",
    note = "declare `fn new(..);` or `fn new(..) -> Result<Self, E>;`"
)]
pub trait Built<L> {
    fn built(value: L) -> Self;
}

#[diagnostic::do_not_recommend]
impl<L, E> Built<L> for Result<L, E> {
    #[inline(always)]
    fn built(value: L) -> Self {
        Ok(value)
    }
}
