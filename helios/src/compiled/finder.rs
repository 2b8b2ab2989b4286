//! Finds a loop's types by `TypeId`, for a host that is generic over loops.
//!
//! Once it is inlined, every comparison is between constants, so a search costs nothing.

use core::any::{Any, TypeId};
use core::ptr;

use super::{Engine, ExternCommand, ExternEvent, Loop};
use crate::blueprint::StateId;
use crate::channel::{Full, Refused};
use crate::frame::ByType;
use crate::param::{Owned, TrackedState};
use crate::state::{NextState, State};
use crate::time::Time;

/// A loop that can be searched by `TypeId`.
pub trait Declares: Loop {
    /// Shows the finder each type that a host can reach.
    fn __declare(finder: &mut Finder<Self>);
}

/// Is shown each of a loop's types, and remembers how to reach the wanted one.
pub struct Finder<L: Loop> {
    wanted: TypeId,
    found: Option<Found<L>>,
}

/// Sends or submits the value in an `Option` of the wanted type, and leaves it there if it does not fit.
type HostPush<L> = fn(&mut Engine<L>, &mut dyn Any);

/// How to reach the wanted type. The functions return pointers to it, with the type erased.
enum Found<L: Loop> {
    Resource(fn(&Engine<L>) -> *const (), fn(&mut Engine<L>) -> *mut ()),
    State(StateId),
    Event(HostPush<L>, fn(&Engine<L>) -> *const [()]),
    Command(HostPush<L>),
}

impl<L: Loop> Finder<L> {
    #[inline]
    pub fn resource<T: Owned<L>>(&mut self) {
        self.offer::<T>(Found::Resource(
            |engine| ptr::from_ref::<T>(engine.resource()).cast(),
            |engine| ptr::from_mut::<T>(engine.resource_mut()).cast(),
        ));
    }

    #[inline]
    pub fn state<S: TrackedState<L>>(&mut self) {
        self.offer::<S>(Found::State(S::ID));
    }

    #[inline]
    pub fn event<E: ExternEvent<L>>(&mut self) {
        self.offer::<E>(Found::Event(
            |engine, event| push(event, |event: E| engine.send(event)),
            |engine| ptr::from_ref(engine.events::<E>()) as *const [()],
        ));
    }

    #[inline]
    pub fn command<C: ExternCommand<L>>(&mut self) {
        self.offer::<C>(Found::Command(|engine, command| {
            push(command, |command: C| engine.submit(command));
        }));
    }

    #[inline]
    fn offer<T: 'static>(&mut self, found: Found<L>) {
        if self.wanted == TypeId::of::<T>() {
            self.found = Some(found);
        }
    }
}

#[inline]
fn push<T: 'static>(value: &mut dyn Any, push: impl FnOnce(T) -> Result<(), Full<T>>) {
    if let Some(value) = value.downcast_mut::<Option<T>>() {
        *value = value.take().and_then(|value| push(value).err()).map(Full::into_inner);
    }
}

impl<L: Declares> Engine<L> {
    #[inline]
    fn find<T: 'static>() -> Option<Found<L>> {
        let mut finder = Finder { wanted: TypeId::of::<T>(), found: None };
        L::__declare(&mut finder);
        finder.found
    }

    #[inline]
    fn push_with<T: 'static>(&mut self, push: HostPush<L>, value: T) -> Result<(), Refused<T>> {
        let mut value = Some(value);
        push(self, &mut value);
        value.map_or(Ok(()), |value| Err(Refused::Full(value)))
    }
}

impl<L: Declares> ByType for Engine<L> {
    #[inline]
    fn time(&self) -> &Time {
        self.time()
    }

    #[inline]
    fn try_resource<T: 'static>(&self) -> Option<&T> {
        let Found::Resource(borrow, _) = Self::find::<T>()? else { return None };
        // SAFETY: The pointer is a borrow of `self`, of the type that has `T`'s id.
        Some(unsafe { &*borrow(self).cast() })
    }

    #[inline]
    fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T> {
        let Found::Resource(_, borrow) = Self::find::<T>()? else { return None };
        // SAFETY: The pointer is an exclusive borrow of `self`, of the type that has `T`'s id.
        Some(unsafe { &mut *borrow(self).cast() })
    }

    #[inline]
    fn try_state<S: State>(&self) -> Option<S> {
        let Found::State(state) = Self::find::<S>()? else { return None };
        Some(*self.internals().states.as_ref()[state.0].current()?.value())
    }

    #[inline]
    fn try_set_state<S: State>(&mut self, value: S) -> Result<(), Refused<S>> {
        let Some(Found::State(state)) = Self::find::<S>() else {
            return Err(Refused::NotAState(value));
        };
        NextState::new(&mut self.internals_mut().states.as_mut()[state.0].request).set(value);
        Ok(())
    }

    #[inline]
    fn try_events<E: 'static>(&self) -> Option<&[E]> {
        let Found::Event(_, events) = Self::find::<E>()? else { return None };
        // SAFETY: The pointer is a borrow of `self`, of a slice of the type that has `E`'s id.
        Some(unsafe { &*(events(self) as *const [E]) })
    }

    #[inline]
    fn try_send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>> {
        match Self::find::<E>() {
            Some(Found::Event(send, _)) => self.push_with(send, event),
            _ => Err(Refused::NotExternal(event)),
        }
    }

    #[inline]
    fn try_submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>> {
        match Self::find::<C>() {
            Some(Found::Command(submit)) => self.push_with(submit, command),
            _ => Err(Refused::NotExternal(command)),
        }
    }
}
