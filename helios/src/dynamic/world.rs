//! The values of a dynamic loop, each in a box of its own and found by its type.
#![allow(unsafe_code)]

mod host;

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use super::erased::{AnyEvents, AnyQueue, Boxed};
use super::{Error, ErrorKind};
use crate::binding::{Address, Log, Sources};
use crate::blueprint::limits::{MAX_COMMANDS, MAX_STATES};
use crate::blueprint::{
    CommandSpec, Dialect, EventSpec, Kind, Mask, Slot, SlotId, StateId, StateSpec, Tag,
};
use crate::channel::{CommandLog, Events, LogShape, Queue};
use crate::param::Editing;
use crate::param::TypeKey;
use crate::state::{State, StateCell, Variant, settle};
use crate::time::{PacedClock, Time};

enum Value {
    Resource(Boxed<dyn Any>),
    /// A lent value, or a part.
    Elsewhere,
    /// Gives the address of a variant.
    State(fn(Variant) -> Address),
    Event(Boxed<dyn AnyEvents>),
    Command(Boxed<dyn AnyQueue>),
}

/// `slots`, `values` and `addresses` have one element for each declared type. Systems reach a value
/// through its address, and only while a frame borrows the world. Everything else goes through `values`.
pub(crate) struct World {
    pub(crate) slots: Vec<Slot>,
    values: Vec<Value>,
    pub(crate) addresses: Vec<Address>,
    /// Only a twin has stores.
    pub(crate) edited_by_managers: Option<&'static Editing>,
    by_type: FxHashMap<TypeId, SlotId>,
    pub(crate) states: Vec<StateCell>,
    state_slots: Vec<SlotId>,
    commands: usize,
    pub(crate) log: Log,
    dialect: Dialect,
}

impl World {
    pub(crate) fn new(dialect: Dialect) -> Self {
        let mut world = Self {
            slots: Vec::new(),
            values: Vec::new(),
            addresses: Vec::new(),
            edited_by_managers: None,
            by_type: FxHashMap::default(),
            states: Vec::new(),
            state_slots: Vec::new(),
            commands: 0,
            // SAFETY: It is replaced before any queue has room.
            log: unsafe { CommandLog::new(LogShape::EMPTY, Vec::new()) },
            dialect,
        };
        let (time, address) = resource(Time::default());
        world.push(TypeKey::of::<Time>(), Kind::Time, time, address);
        world
    }

    pub(crate) fn add_resource<T: 'static>(
        &mut self,
        key: TypeKey,
        value: T,
    ) -> Result<SlotId, Error> {
        let (value, address) = resource(value);
        self.add(key, Kind::Resource, value, address)
    }

    pub(crate) fn add_lent(&mut self, key: TypeKey, mutable: bool) -> Result<SlotId, Error> {
        self.add(
            key,
            if mutable { Kind::LentMut } else { Kind::Lent },
            Value::Elsewhere,
            Address::UNSET,
        )
    }

    pub(crate) fn add_part(&mut self, key: TypeKey, kind: Kind) -> Result<SlotId, Error> {
        self.add(key, kind, Value::Elsewhere, Address::UNSET)
    }

    pub(crate) fn add_state<S: State>(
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
        let slot = self.add(key, kind, Value::State(address), address(cell.shown))?;
        self.states.push(cell);
        self.state_slots.push(slot);
        Ok(slot)
    }

    /// The channel gets its room when it is first reshaped.
    pub(crate) fn add_event<E: 'static>(
        &mut self,
        key: TypeKey,
        spec: EventSpec,
    ) -> Result<SlotId, Error> {
        let channel = Events::<E>::plain(key.name, 0, spec.overflow).in_dialect(self.dialect);
        let channel = Boxed::new(Box::new(channel) as Box<dyn AnyEvents>);
        let address = Address::of(channel.as_ptr().cast::<()>().cast::<Events<E>>());
        self.add(key, Kind::Event(spec), Value::Event(channel), address)
    }

    /// The queue gets its room from `reserve_commands`, once its capacity has been checked.
    pub(crate) fn add_command<C: 'static>(
        &mut self,
        key: TypeKey,
        spec: CommandSpec,
    ) -> Result<SlotId, Error> {
        within_limit(self.commands, MAX_COMMANDS, "command")?;
        let tag = Tag(self.commands.try_into().expect("a tag has room for `MAX_COMMANDS`"));
        let queue = Queue::<C>::new(key.name, &CommandSpec::new::<C>(tag, 0), 1);
        let queue = Boxed::new(Box::new(queue) as Box<dyn AnyQueue>);
        let address = Address::of(queue.as_ptr().cast::<()>().cast::<Queue<C>>());
        self.commands += 1;
        self.add(key, Kind::Command(CommandSpec { tag, ..spec }), Value::Command(queue), address)
    }

    /// Gives each queue its capacity, and makes the log. `shape` is from an analysis of this world.
    pub(crate) fn reserve_commands(&mut self, shape: LogShape) {
        let mut kinds = Vec::new();
        for (slot, value) in self.slots.iter().zip(&mut self.values) {
            if let (Kind::Command(spec), Value::Command(queue)) = (&slot.kind, value) {
                queue.renew(slot.name, spec, shape.alignment, self.dialect);
                kinds.push(queue.kind());
            }
        }
        // SAFETY: The slots of commands are in the order of their tags, and no edit adds one. The
        // log has room for handlers that push, whatever an edit makes of them.
        self.log = unsafe { CommandLog::new(LogShape { is_chained: true, ..shape }, kinds) };
    }

    /// Takes back the resources that a refused edit has added.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.by_type.retain(|_, slot| slot.0 < len);
        self.slots.truncate(len);
        self.addresses.truncate(len);
        self.values.truncate(len);
    }

    /// # Safety
    ///
    /// The slot holds a `Pace`, and no system is running.
    #[inline]
    pub(crate) unsafe fn paced_clock<'a>(&self, slot: SlotId) -> &'a mut PacedClock {
        // SAFETY: A `Pace` is nothing but its clock, which nothing else borrows between systems.
        unsafe { &mut *self.addresses[slot.0].get() }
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

    pub(crate) fn find(&self, id: TypeId) -> Option<(SlotId, Kind)> {
        self.by_type.get(&id).map(|&slot| (slot, self.slots[slot.0].kind))
    }

    #[inline]
    pub(crate) fn sources(&mut self, frame: *mut ()) -> Sources {
        let (addresses, states) = (self.addresses.as_ptr(), self.states.as_mut_ptr());
        Sources { addresses, states, log: &raw mut self.log, frame }
    }

    /// Points the slot of each state at the value that its cell shows.
    pub(crate) fn show_states(&mut self) {
        for (cell, slot) in self.states.iter().zip(&self.state_slots) {
            if let Value::State(address) = self.values[slot.0] {
                self.addresses[slot.0] = address(cell.shown);
            }
        }
    }

    pub(crate) fn settle_states(&mut self, parents: &[Option<Mask>]) {
        settle(&mut self.states, parents);
        self.show_states();
    }

    /// Gives a queue that stretches its whole capacity anew.
    pub(crate) fn begin_period(&mut self, slot: SlotId) {
        let Value::Command(queue) = &mut self.values[slot.0] else { unreachable!() };
        // SAFETY: The queue and the log are of this world, which is borrowed exclusively.
        unsafe { queue.begin_period(CommandLog::head_for_writer(&raw mut self.log, None)) }
    }

    #[inline]
    pub(crate) fn channel(&mut self, slot: SlotId) -> &mut dyn AnyEvents {
        let Value::Event(channel) = &mut self.values[slot.0] else { unreachable!() };
        &mut **channel
    }

    #[inline]
    pub(crate) fn shared_channel(&self, slot: SlotId) -> &dyn AnyEvents {
        let Value::Event(channel) = &self.values[slot.0] else { unreachable!() };
        &**channel
    }

    #[inline]
    pub(crate) fn time(&self) -> &Time {
        // SAFETY: The world owns its `Time`, in this slot.
        unsafe { &*self.addresses[SlotId::TIME.0].get() }
    }

    #[inline]
    pub(crate) fn time_mut(&mut self) -> &mut Time {
        // SAFETY: The world owns its `Time`, in this slot, and is borrowed exclusively.
        unsafe { &mut *self.addresses[SlotId::TIME.0].get() }
    }
}

impl Drop for World {
    /// As in a compiled loop, the waiting commands go before the resources that follow the channels.
    fn drop(&mut self) {
        let is_command = |value: &Value| matches!(value, Value::Command(_));
        if let Some(last) = self.values.iter().rposition(is_command) {
            self.values.drain(..=last);
            self.log.clear();
        }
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
