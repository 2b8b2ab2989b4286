//! Finds a world's values by their types, between frames. Each cast checks a `TypeId`.

use core::any::{Any, TypeId};

use super::{Value, World};
use crate::blueprint::{CommandSpec, EventSpec, Kind, StateId};
use crate::channel::{ChannelStats, CommandLog, Events, Full, Queue, Refused};
use crate::frame::ByType;
use crate::state::{NextState, State};
use crate::time::Time;

impl World {
    /// What the slot of `T` holds, if that is a `Held`: `T` itself, its channel or its queue.
    pub(crate) fn get<T: 'static, Held: 'static>(&self) -> Option<&Held> {
        let value: &dyn Any = match &self.values[self.find(TypeId::of::<T>())?.0.0] {
            Value::Resource(resource) => &**resource,
            Value::Event(channel) => &**channel,
            Value::Command(queue) => &**queue,
            Value::Elsewhere | Value::State(_) => return None,
        };
        value.downcast_ref()
    }

    pub(crate) fn get_mut<T: 'static, Held: 'static>(&mut self) -> Option<&mut Held> {
        let (slot, _) = self.find(TypeId::of::<T>())?;
        let value: &mut dyn Any = match &mut self.values[slot.0] {
            Value::Resource(resource) => &mut **resource,
            Value::Event(channel) => &mut **channel,
            Value::Command(queue) => &mut **queue,
            Value::Elsewhere | Value::State(_) => return None,
        };
        value.downcast_mut()
    }

    /// Queues a command, whether or not it is external.
    pub(crate) fn push_command<C: 'static>(&mut self, command: C) -> Result<(), Full<C>> {
        let queue: *mut Queue<C> = self.get_mut::<C, _>().expect("the world has this command");
        // SAFETY: The queue and the log are of this world, which is borrowed exclusively.
        unsafe { (*queue).submit(CommandLog::head_for_writer(&raw mut self.log, None), command) }
    }

    /// Those of the events, and then those of the commands.
    pub(crate) fn stats(&self) -> impl Iterator<Item = ChannelStats> {
        let events = self.values.iter().filter_map(|value| match value {
            Value::Event(channel) => Some(channel.stats()),
            _ => None,
        });
        events.chain(self.values.iter().filter_map(|value| match value {
            Value::Command(queue) => Some(queue.stats()),
            _ => None,
        }))
    }

    fn kind_of<T: 'static>(&self) -> Option<Kind> {
        self.find(TypeId::of::<T>()).map(|(_, kind)| kind)
    }

    fn state_id<S: State>(&self) -> Option<StateId> {
        let Kind::State(state) = self.kind_of::<S>()? else { return None };
        Some(state.id)
    }

    fn is_external_event<E: 'static>(&self) -> bool {
        matches!(self.kind_of::<E>(), Some(Kind::Event(EventSpec { external: true, .. })))
    }
}

impl ByType for World {
    fn time(&self) -> &Time {
        self.time()
    }

    fn try_resource<T: 'static>(&self) -> Option<&T> {
        self.get::<T, T>().filter(|_| TypeId::of::<T>() != TypeId::of::<Time>())
    }

    fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.get_mut::<T, T>().filter(|_| TypeId::of::<T>() != TypeId::of::<Time>())
    }

    fn try_state<S: State>(&self) -> Option<S> {
        Some(*self.states[self.state_id::<S>()?.0].current()?.value())
    }

    fn try_set_state<S: State>(&mut self, state: S) -> Result<(), Refused<S>> {
        let id = self.state_id::<S>().ok_or(Refused::NotAState(state))?;
        NextState::new(&mut self.states[id.0].request).set(state);
        Ok(())
    }

    fn try_send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>> {
        let is_external = self.is_external_event::<E>();
        match self.get_mut::<E, Events<E>>().filter(|_| is_external) {
            Some(channel) => channel.send(event).map_err(|Full(event)| Refused::Full(event)),
            None => Err(Refused::NotExternal(event)),
        }
    }

    fn try_events<E: 'static>(&self) -> Option<&[E]> {
        self.get::<E, Events<E>>().filter(|_| self.is_external_event::<E>()).map(Events::upcoming)
    }

    fn try_submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>> {
        let Some(Kind::Command(CommandSpec { external: true, .. })) = self.kind_of::<C>() else {
            return Err(Refused::NotExternal(command));
        };
        self.push_command(command).map_err(|Full(command)| Refused::Full(command))
    }
}
