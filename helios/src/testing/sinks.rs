//! Channels that stand alone, outside any loop.
#![allow(unsafe_code)]

use core::any::type_name;
use core::fmt;

use crate::blueprint::{Overflow, Tag};
use crate::channel::Shape;
use crate::channel::{self, CommandLog, Heap, Queue, Vacancy};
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
        let channel = channel::Events::new(type_name::<E>(), Shape::plain(capacity), overflow, &[]);
        Self { channel }
    }

    /// The parameter to give to the system.
    pub fn writer(&mut self) -> EventWriter<'_, E> {
        // SAFETY: The writer borrows the channel exclusively.
        unsafe { channel::Events::writer(&raw mut self.channel, Vacancy::Unknown) }
    }

    /// All the events pushed so far, in order.
    pub fn pushed(&self) -> &[E] {
        self.channel.pending()
    }
}

/// Receives the commands that a system pushes.
pub struct Commands<C> {
    queue: Queue<C>,
    log: CommandLog<Heap, Heap>,
    overflow: Overflow,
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
        let queue = Queue::new(type_name::<C>(), capacity, overflow);
        Self { queue, log: CommandLog::new(capacity, 0), overflow }
    }

    /// The parameter to give to the system.
    pub fn writer(&mut self) -> CommandWriter<'_, C> {
        // SAFETY: The writer borrows the queue and the log exclusively.
        unsafe {
            let log = CommandLog::writer(&raw mut self.log, None);
            Queue::writer(&raw mut self.queue, (Tag(0), self.overflow), log)
        }
    }

    /// All the commands pushed so far, in order.
    pub fn pushed(&self) -> &[C] {
        self.queue.pending()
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
