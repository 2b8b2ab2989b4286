//! The values of a dynamic loop, each in a box of its own and found by its type.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::ptr::NonNull;

use rustc_hash::FxHashMap;

use super::arguments::{Address, Sources};
use super::function::TypeKey;
use super::{Error, ErrorKind, Refused};
use crate::channel::{Events, Heap, Order, Queue, Reshape};
use crate::check::{Action, MAX_COMMANDS, MAX_STATES, Shape};
use crate::plan::{CommandSpec, EventSpec, Kind, Slot, SlotId, StateId, StateSpec, Tag};
use crate::transition::{StateCell, Variant};
use crate::{ChannelStats, Full, NextState, State, Time};

/// A box that, unlike `Box`, stays valid for pointers into it when it moves.
pub(super) struct Boxed<T: ?Sized>(NonNull<T>);

impl<T: ?Sized> Boxed<T> {
    pub(super) fn new(value: Box<T>) -> Self {
        Self(NonNull::from(Box::leak(value)))
    }

    #[inline]
    pub(super) fn as_ptr(&self) -> *mut T {
        self.0.as_ptr()
    }
}

impl<T: ?Sized> Drop for Boxed<T> {
    fn drop(&mut self) {
        // SAFETY: This is the box that `new` leaked.
        drop(unsafe { Box::from_raw(self.as_ptr()) });
    }
}

/// An event channel, without its type.
pub(super) trait Channel {
    /// # Safety
    ///
    /// As for [`Events::perform`].
    unsafe fn perform(&mut self, action: Action);
    fn reshape(&mut self, reshape: &Reshape<'_>);
    fn pending_event(&self, index: usize) -> Option<*const ()>;
    fn clear_pending(&mut self);
    fn stats(&self) -> ChannelStats;
}

impl<E> Channel for Events<E> {
    unsafe fn perform(&mut self, action: Action) {
        // SAFETY: By the contract.
        unsafe { self.perform(action) }
    }

    fn reshape(&mut self, reshape: &Reshape<'_>) {
        self.reshape(reshape);
    }

    fn pending_event(&self, index: usize) -> Option<*const ()> {
        self.pending().get(index).map(|event| core::ptr::from_ref(event).cast())
    }

    fn clear_pending(&mut self) {
        self.clear_pending();
    }

    fn stats(&self) -> ChannelStats {
        self.stats()
    }
}

/// A command queue, without its type.
pub(super) trait AnyQueue {
    fn stats(&self) -> ChannelStats;
}

impl<C> AnyQueue for Queue<C> {
    fn stats(&self) -> ChannelStats {
        self.stats()
    }
}

pub(super) enum Value {
    Resource(#[expect(dead_code, reason = "it is reached through its address")] Boxed<dyn Any>),
    Lent,
    /// Gives the address of a variant.
    State(fn(Variant) -> Address),
    Event(Boxed<dyn Channel>),
    Command(Boxed<dyn AnyQueue>),
}

/// `slots`, `values` and `addresses` have one element for each declared type.
pub(super) struct World {
    pub(super) slots: Vec<Slot>,
    pub(super) values: Vec<Value>,
    pub(super) addresses: Vec<Address>,
    by_type: FxHashMap<TypeId, SlotId>,
    pub(super) states: Vec<StateCell>,
    state_slots: Vec<SlotId>,
    commands: usize,
    pub(super) order: Order<Heap, Heap>,
}

impl World {
    pub(super) fn new() -> Self {
        let mut world = Self {
            slots: Vec::new(),
            values: Vec::new(),
            addresses: Vec::new(),
            by_type: FxHashMap::default(),
            states: Vec::new(),
            state_slots: Vec::new(),
            commands: 0,
            order: Order::new(0, 0),
        };
        let (time, address) = resource(Time::default());
        world.push(TypeKey::of::<Time>(), Kind::Time, time, address);
        world
    }

    pub(super) fn add_resource<T: 'static>(
        &mut self,
        key: TypeKey,
        value: T,
    ) -> Result<SlotId, Error> {
        let (value, address) = resource(value);
        self.add(key, Kind::Resource, value, address)
    }

    pub(super) fn add_lent(&mut self, key: TypeKey, mutable: bool) -> Result<SlotId, Error> {
        self.add(key, if mutable { Kind::LentMut } else { Kind::Lent }, Value::Lent, Address::UNSET)
    }

    pub(super) fn add_state<S: State>(
        &mut self,
        key: TypeKey,
        initial: S,
    ) -> Result<SlotId, Error> {
        within_limit(self.states.len(), MAX_STATES, "state")?;
        let address =
            |variant: Variant| Address::of(core::ptr::from_ref(variant.value::<S>()).cast_mut());
        let cell = StateCell::new(initial);
        let kind =
            Kind::State(StateSpec { id: StateId(self.states.len()), variants: S::VARIANT_NAMES });
        let slot = self.add(key, kind, Value::State(address), address(cell.current))?;
        self.states.push(cell);
        self.state_slots.push(slot);
        Ok(slot)
    }

    /// The channel gets its room when it is first reshaped.
    pub(super) fn add_event<E: 'static>(
        &mut self,
        key: TypeKey,
        spec: EventSpec,
    ) -> Result<SlotId, Error> {
        let channel = Events::<E>::new(key.name, Shape::plain(0), spec.overflow);
        let channel = Boxed::new(Box::new(channel) as Box<dyn Channel>);
        let address = Address::of(channel.as_ptr().cast::<()>().cast::<Events<E>>());
        self.add(key, Kind::Event(spec), Value::Event(channel), address)
    }

    pub(super) fn add_command<C: 'static>(
        &mut self,
        key: TypeKey,
        spec: CommandSpec,
    ) -> Result<SlotId, Error> {
        within_limit(self.commands, MAX_COMMANDS, "command")?;
        let tag = Tag(self.commands.try_into().expect("a tag has room for `MAX_COMMANDS`"));
        let queue = Queue::<C>::new(key.name, spec.capacity, spec.overflow);
        let queue = Boxed::new(Box::new(queue) as Box<dyn AnyQueue>);
        let address = Address::of(queue.as_ptr().cast::<()>().cast::<Queue<C>>());
        self.commands += 1;
        self.add(key, Kind::Command(CommandSpec { tag, ..spec }), Value::Command(queue), address)
    }

    fn add(
        &mut self,
        key: TypeKey,
        kind: Kind,
        value: Value,
        address: Address,
    ) -> Result<SlotId, Error> {
        if self.by_type.contains_key(&key.id) {
            let help =
                "help: systems find things by type; remove one, or wrap it in a type of its own";
            return Err(Error::new(
                ErrorKind::Declaration,
                format!("`{}` is declared twice\n{help}", key.name),
            ));
        }
        Ok(self.push(key, kind, value, address))
    }

    fn push(&mut self, key: TypeKey, kind: Kind, value: Value, address: Address) -> SlotId {
        let slot = SlotId(self.slots.len());
        self.by_type.insert(key.id, slot);
        self.slots.push(Slot { name: key.name, kind });
        self.values.push(value);
        self.addresses.push(address);
        slot
    }

    pub(super) fn find(&self, id: TypeId) -> Option<(SlotId, Kind)> {
        self.by_type.get(&id).map(|&slot| (slot, self.slots[slot.0].kind))
    }

    #[inline]
    pub(super) fn sources(&mut self, frame: *mut ()) -> Sources {
        let (addresses, states) = (self.addresses.as_ptr(), self.states.as_mut_ptr());
        Sources { addresses, states, order: &raw mut self.order, frame }
    }

    pub(super) fn switch(&mut self, state: StateId, to: Variant) {
        self.states[state.0].current = to;
        let slot = self.state_slots[state.0];
        if let Value::State(address) = self.values[slot.0] {
            self.addresses[slot.0] = address(to);
        }
    }

    #[inline]
    pub(super) fn channel(&mut self, slot: SlotId) -> &mut dyn Channel {
        let Value::Event(channel) = &self.values[slot.0] else { unreachable!() };
        // SAFETY: The world owns the channel, and is borrowed exclusively.
        unsafe { &mut *channel.as_ptr() }
    }

    #[inline]
    pub(super) fn shared_channel(&self, slot: SlotId) -> &dyn Channel {
        let Value::Event(channel) = &self.values[slot.0] else { unreachable!() };
        // SAFETY: The world owns the channel.
        unsafe { &*channel.as_ptr() }
    }

    /// The value that the slot of the type `T` holds, if `accept` is true of the slot's kind.
    ///
    /// The pointer is valid if slots of that kind hold a `Held`.
    fn lookup<T: 'static, Held>(&self, accept: impl FnOnce(Kind) -> bool) -> Option<*mut Held> {
        let (slot, _) = self.find(TypeId::of::<T>()).filter(|&(_, kind)| accept(kind))?;
        // SAFETY: Every caller accepts only slots whose address is of a `Held`.
        Some(unsafe { self.addresses[slot.0].get() })
    }

    pub(super) fn resource<T: 'static>(&self) -> Option<&T> {
        // SAFETY: The world owns the resource.
        self.lookup::<T, T>(|kind| matches!(kind, Kind::Resource)).map(|value| unsafe { &*value })
    }

    pub(super) fn resource_mut<T: 'static>(&mut self) -> Option<&mut T> {
        // SAFETY: The world owns the resource, and is borrowed exclusively.
        self.lookup::<T, T>(|kind| matches!(kind, Kind::Resource))
            .map(|value| unsafe { &mut *value })
    }

    #[inline]
    pub(super) fn time(&self) -> &Time {
        // SAFETY: The world owns its `Time`, in this slot.
        unsafe { &*self.addresses[SlotId::TIME.0].get() }
    }

    #[inline]
    pub(super) fn time_mut(&mut self) -> &mut Time {
        // SAFETY: As above, and the world is borrowed exclusively.
        unsafe { &mut *self.addresses[SlotId::TIME.0].get() }
    }

    fn state_id<S: State>(&self) -> Option<StateId> {
        match self.find(TypeId::of::<S>())? {
            (_, Kind::State(state)) => Some(state.id),
            _ => None,
        }
    }

    pub(super) fn state<S: State>(&self) -> Option<S> {
        Some(*self.states[self.state_id::<S>()?.0].current.value())
    }

    pub(super) fn next_state<S: State>(&mut self) -> Option<NextState<'_, S>> {
        let state = self.state_id::<S>()?;
        Some(NextState::new(&mut self.states[state.0].request))
    }

    fn external_events<E: 'static>(&self) -> Option<*mut Events<E>> {
        self.lookup::<E, _>(|kind| matches!(kind, Kind::Event(EventSpec { external: true, .. })))
    }

    pub(super) fn events<E: 'static>(&self) -> Option<&[E]> {
        // SAFETY: The world owns the channel.
        self.external_events().map(|channel| unsafe { &*channel }.upcoming())
    }

    pub(super) fn send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>> {
        let Some(channel) = self.external_events::<E>() else {
            return Err(Refused::NotExternal(event));
        };
        // SAFETY: The world owns the channel, and is borrowed exclusively.
        unsafe { &mut *channel }.send(event).map_err(|Full(event)| Refused::Full(event))
    }

    pub(super) fn submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>> {
        let Some((slot, Kind::Command(spec @ CommandSpec { external: true, .. }))) =
            self.find(TypeId::of::<C>())
        else {
            return Err(Refused::NotExternal(command));
        };
        // SAFETY: The slot holds the queue of `C`, and the world is borrowed exclusively.
        let mut writer = unsafe {
            let log = Order::log(&raw mut self.order, None);
            Queue::<C>::writer(self.addresses[slot.0].get(), (spec.tag, spec.overflow), log)
        };
        writer.try_push(command).map_err(|Full(command)| Refused::Full(command))
    }

    /// Those of the events, and then those of the commands.
    pub(super) fn stats(&self) -> impl Iterator<Item = ChannelStats> {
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

fn resource<T: 'static>(value: T) -> (Value, Address) {
    let value = Boxed::new(Box::new(value) as Box<dyn Any>);
    let address = Address::of(value.as_ptr().cast::<T>());
    (Value::Resource(value), address)
}

fn within_limit(count: usize, limit: usize, what: &str) -> Result<(), Error> {
    if count < limit {
        return Ok(());
    }
    let message = format!(
        "a loop can have at most {limit} {what} types\nhelp: join related types in one enum"
    );
    Err(Error::new(ErrorKind::Declaration, message))
}
