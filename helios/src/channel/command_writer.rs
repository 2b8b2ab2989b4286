#![allow(unsafe_code)]

use core::alloc::Layout;
use core::fmt;
use core::marker::PhantomData;

use super::budget::Budget;
use super::buffer::Head;
use super::{Full, LogWriter};
use crate::blueprint::{Overflow, Tag};

/// A system's handle for pushing commands of type `C`.
///
/// They run at the next command flush, in the order they were pushed across all types. To keep
/// that order a system's writers share a log, so they are neither `Send` nor `Sync`.
///
/// ```
/// use helios::prelude::*;
///
/// struct Heal(u32);
///
/// impl Heal {
///     fn execute(self, health: &mut u32) {
///         *health += self.0;
///     }
/// }
///
/// gameloop! {
///     resources { u32 }
///     commands { Heal[4] }
///     main { pass { |mut heals: CommandWriter<Heal>| heals.push(Heal(5)) } }
/// }
///
/// let mut game = GameLoop::new();
/// game.update(Duration::ZERO);
/// assert_eq!(*game.resource::<u32>(), 5);
/// ```
pub struct CommandWriter<'a, C> {
    data: *mut C,
    len: usize,
    limit: usize,
    overflow: Overflow,
    tag: Tag,
    log: LogWriter,
    pending: &'a mut Head<Budget>,
    commands: PhantomData<&'a mut C>,
}

impl<'a, C> CommandWriter<'a, C> {
    /// # Safety
    ///
    /// The block is valid for `'a`, and `limit` is within its capacity. For `'a`,
    /// only command writers on this thread use `log`.
    #[inline]
    pub(super) unsafe fn new(
        pending: &'a mut Head<Budget>,
        limit: usize,
        (tag, overflow): (Tag, Overflow),
        log: LogWriter,
    ) -> Self {
        let (data, len) = (pending.block.data.cast(), pending.len);
        Self { data, len, limit, overflow, tag, log, pending, commands: PhantomData }
    }

    /// Replaces the loaded limit with the constant that the plan has for it.
    ///
    /// # Safety
    ///
    /// `limit` is the queue's limit.
    #[inline]
    pub(crate) unsafe fn assume(&mut self, limit: Option<usize>) {
        if let Some(limit) = limit {
            debug_assert_eq!(self.limit, limit);
            self.limit = limit;
        }
    }

    /// Pushes a command. If the queue is full and was declared with `grow`, it allocates.
    ///
    /// # Panics
    ///
    /// If the queue is full and was not.
    #[inline]
    #[track_caller]
    #[doc(alias("send", "write", "add", "queue", "submit"))]
    pub fn push(&mut self, command: C) {
        if self.has_room() {
            self.write(command);
        } else {
            self.pending.extra.commands_overflow();
        }
    }

    /// Pushes a command, if it fits or the command was declared with `grow`.
    ///
    /// # Errors
    ///
    /// Hands the command back if the queue is full.
    #[inline]
    pub fn try_push(&mut self, command: C) -> Result<(), Full<C>> {
        if self.has_room() {
            self.write(command);
            Ok(())
        } else {
            Err(Full(command))
        }
    }

    /// Calls [`push`](Self::push) for each of the commands.
    ///
    /// # Panics
    ///
    /// As `push` does. The commands before the one that did not fit stay pushed.
    #[inline]
    #[track_caller]
    #[doc(alias("send_batch", "write_batch"))]
    pub fn extend(&mut self, commands: impl IntoIterator<Item = C>) {
        for command in commands {
            self.push(command);
        }
    }

    #[inline]
    fn has_room(&mut self) -> bool {
        if self.len < self.limit {
            return true;
        }
        let Overflow::Grow = self.overflow else { return false };
        // Doubling once is enough, unless a panic in `clone_from` has copied the commands but not
        // the budget that they fit into.
        while self.limit <= self.len {
            let (before, capacity) = (self.pending.block.capacity, self.pending.extra.doubled());
            // SAFETY: A queue that may grow is on the heap.
            unsafe { self.pending.reserve(Layout::new::<C>(), capacity) };
            self.data = self.pending.block.data.cast();
            self.limit += core::mem::replace(&mut self.pending.extra.capacity, capacity);
            // By what the buffer gained, which is nothing after a snapshot from before it grew.
            // SAFETY: Only writers on this thread use the log, and none is in the middle of a push.
            unsafe { self.log.widen(self.pending.block.capacity - before) };
        }
        true
    }

    #[inline]
    fn write(&mut self, command: C) {
        // SAFETY: Only writers on this thread use the log. Both callers have checked that
        // `len < limit`, which is within the capacity.
        unsafe { self.log.record(self.tag, || self.data.add(self.len).write(command)) };
        // Stored at once, unlike an event writer's, so that the log and the queue always agree.
        self.len += 1;
        self.pending.len = self.len;
    }
}

impl<C> fmt::Debug for CommandWriter<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CommandWriter")
            .field("command", &self.pending.extra.name)
            .finish_non_exhaustive()
    }
}
