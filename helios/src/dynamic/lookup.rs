//! Lets a parameter name any type in a dynamic loop. Whether the loop has it is checked when the
//! loop is built, and where it lies is in the parameter's binding, so nothing here gives an address.
#![allow(unsafe_code)]

use crate::blueprint::StateId;
use crate::channel::{Events, Heap, Queue};
use crate::param::{Command, Event, Key, Resource, StateFacts, TrackedState, TypeKey};
use crate::state::State;

/// Stands for every loop that the builder makes. It is no `compiled::Loop`, so only bindings can
/// be its source.
pub struct Dynamic;

// SAFETY: `find` never returns.
#[diagnostic::do_not_recommend]
unsafe impl<T: ?Sized + 'static> Resource<Dynamic, ()> for T {
    const KEY: Key = Key::Type(TypeKey::of::<T>);

    unsafe fn find(_: *mut ()) -> *mut Self {
        unreachable!()
    }
}

// SAFETY: `channel` never returns.
#[diagnostic::do_not_recommend]
unsafe impl<E: 'static> Event<Dynamic> for E {
    const KEY: Key = Key::Type(TypeKey::of::<E>);
    type Rooms = Heap;

    unsafe fn channel(_: *mut ()) -> *mut Events<Self> {
        unreachable!()
    }
}

// SAFETY: `queue` never returns.
#[diagnostic::do_not_recommend]
unsafe impl<C: 'static> Command<Dynamic> for C {
    const KEY: Key = Key::Type(TypeKey::of::<C>);

    unsafe fn queue(_: *mut ()) -> *mut Queue<Self> {
        unreachable!()
    }
}

// SAFETY: The key is this type's, and bindings never read `ID`.
#[diagnostic::do_not_recommend]
unsafe impl<S: State> TrackedState<Dynamic> for S {
    const KEY: Key = Key::Type(TypeKey::of::<S>);
    const ID: StateId = StateId(0);
    const FACTS: StateFacts<Self> = StateFacts::NEW;
}
