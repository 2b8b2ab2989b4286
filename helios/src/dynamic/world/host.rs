//! What the host can do to a world between frames.

use core::any::TypeId;

use super::{Value, World};
use crate::blueprint::{CommandSpec, EventSpec, Kind, StateId};
use crate::channel::ChannelStats;
use crate::channel::Full;
use crate::channel::{CommandLog, Events, Queue};
use crate::dynamic::Refused;
use crate::state::NextState;
use crate::state::State;

impl World {
    /// The value that the slot of the type `T` holds, if `accept` is true of the slot's kind.
    ///
    /// The pointer is valid if slots of that kind hold a `Held`.
    fn lookup<T: 'static, Held>(&self, accept: impl FnOnce(Kind) -> bool) -> Option<*mut Held> {
        let (slot, _) = self.find(TypeId::of::<T>()).filter(|&(_, kind)| accept(kind))?;
        // SAFETY: Every caller accepts only slots whose address is of a `Held`.
        Some(unsafe { self.addresses[slot.0].get() })
    }

    pub(crate) fn resource<T: 'static>(&self) -> Option<&T> {
        // SAFETY: The world owns the resource.
        self.lookup::<T, T>(|kind| matches!(kind, Kind::Resource)).map(|value| unsafe { &*value })
    }

    pub(crate) fn resource_mut<T: 'static>(&mut self) -> Option<&mut T> {
        // SAFETY: The world owns the resource, and is borrowed exclusively.
        self.lookup::<T, T>(|kind| matches!(kind, Kind::Resource))
            .map(|value| unsafe { &mut *value })
    }

    fn state_id<S: State>(&self) -> Option<StateId> {
        match self.find(TypeId::of::<S>())? {
            (_, Kind::State(state)) => Some(state.id),
            _ => None,
        }
    }

    pub(crate) fn state<S: State>(&self) -> Option<S> {
        Some(*self.states[self.state_id::<S>()?.0].current.value())
    }

    pub(crate) fn next_state<S: State>(&mut self) -> Option<NextState<'_, S>> {
        let state = self.state_id::<S>()?;
        Some(NextState::new(&mut self.states[state.0].request))
    }

    fn external_events<E: 'static>(&self) -> Option<*mut Events<E>> {
        self.lookup::<E, _>(|kind| matches!(kind, Kind::Event(EventSpec { external: true, .. })))
    }

    pub(crate) fn events<E: 'static>(&self) -> Option<&[E]> {
        // SAFETY: The world owns the channel.
        self.external_events().map(|channel| unsafe { &*channel }.upcoming())
    }

    pub(crate) fn send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>> {
        let Some(channel) = self.external_events::<E>() else {
            return Err(Refused::NotExternal(event));
        };
        // SAFETY: The world owns the channel, and is borrowed exclusively.
        unsafe { &mut *channel }.send(event).map_err(|Full(event)| Refused::Full(event))
    }

    pub(crate) fn submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>> {
        let Some((slot, Kind::Command(CommandSpec { external: true, .. }))) =
            self.find(TypeId::of::<C>())
        else {
            return Err(Refused::NotExternal(command));
        };
        // SAFETY: The slot holds the queue of `C`, and the world is borrowed exclusively.
        let submitted = unsafe {
            let tape = CommandLog::tape(&raw mut self.log, None);
            (*self.addresses[slot.0].get::<Queue<C>>()).submit(tape, command)
        };
        submitted.map_err(|Full(command)| Refused::Full(command))
    }

    /// Those of the events, and then those of the commands.
    pub(crate) fn stats(&self) -> impl Iterator<Item = ChannelStats> {
        let events = self.values.iter().filter_map(|value| match value {
            // SAFETY: The world owns the channel.
            Value::Event(channel) => Some(unsafe { &*channel.as_ptr() }.stats()),
            _ => None,
        });
        events.chain(self.values.iter().filter_map(|value| match value {
            // SAFETY: The world owns the queue.
            Value::Command(queue) => Some(unsafe { &*queue.as_ptr() }.stats()),
            _ => None,
        }))
    }
}
