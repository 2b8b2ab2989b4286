//! Channels that stand alone, outside any loop.
#![allow(unsafe_code)]

use core::any::type_name;
use core::fmt;

use crate::blueprint::{CommandSpec, Overflow, Tag};
use crate::channel::{self, CommandKind, CommandLog, Heap, LogShape, Queue};
use crate::{CommandWriter, EventWriter};

/// Receives the events that a system pushes.
pub struct Events<E> {
    channel: channel::Events<E>,
}

impl<E> Events<E> {
    /// Makes one that takes any number of events.
    pub fn new() -> Self {
        Self::with(1, Overflow::Grow)
    }

    /// Makes one that is full after `capacity` events.
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with(capacity, Overflow::Panic)
    }

    fn with(capacity: usize, overflow: Overflow) -> Self {
        let channel = channel::Events::plain(type_name::<E>(), capacity, overflow);
        Self { channel }
    }

    /// The parameter to give to the system.
    pub fn writer(&mut self) -> EventWriter<'_, E> {
        // SAFETY: The writer borrows the channel exclusively.
        unsafe { channel::Events::writer(&raw mut self.channel) }
    }

    /// All the events pushed so far, in order.
    pub fn pushed(&self) -> &[E] {
        self.channel.pending()
    }
}

/// Receives the commands that a system pushes.
pub struct Commands<C> {
    queue: Queue<C>,
    /// It has no kinds, so it leaves the dropping of the commands to this type.
    log: CommandLog<Heap, Heap, [CommandKind; 0]>,
}

impl<C> Commands<C> {
    /// Makes one that takes any number of commands.
    pub fn new() -> Self {
        Self::with(1, Overflow::Grow)
    }

    /// Makes one that is full after `capacity` commands.
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with(capacity, Overflow::Panic)
    }

    fn with(capacity: usize, overflow: Overflow) -> Self {
        let spec = CommandSpec { overflow, ..CommandSpec::new::<C>(Tag(0), capacity) };
        let queue = Queue::without_tags(type_name::<C>(), &spec);
        let bytes = capacity.saturating_mul(queue.record_size());
        let shape = LogShape { bytes, alignment: align_of::<C>(), ..LogShape::EMPTY };
        // SAFETY: Only this queue writes to the log, and nothing walks its records.
        Self { queue, log: unsafe { CommandLog::new(shape, []) } }
    }

    /// The parameter to give to the system.
    pub fn writer(&mut self) -> CommandWriter<'_, C> {
        // SAFETY: The writer borrows the queue and the log exclusively.
        unsafe {
            Queue::writer(
                &raw mut self.queue,
                CommandLog::head_for_writer(&raw mut self.log, None),
                false,
            )
        }
    }

    /// All the commands pushed so far, in order.
    pub fn pushed(&self) -> &[C] {
        // SAFETY: The log is an array of as many commands as the queue counts.
        unsafe { &*self.commands() }
    }

    fn commands(&self) -> *mut [C] {
        core::ptr::slice_from_raw_parts_mut(self.log.bytes().cast_mut().cast(), self.queue.len())
    }
}

impl<C> Drop for Commands<C> {
    fn drop(&mut self) {
        // SAFETY: The log holds these commands, and does not drop them itself.
        unsafe { self.commands().drop_in_place() }
    }
}

impl<E> Default for Events<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> Default for Commands<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E: fmt::Debug> fmt::Debug for Events<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pushed().fmt(f)
    }
}

impl<C: fmt::Debug> fmt::Debug for Commands<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pushed().fmt(f)
    }
}
