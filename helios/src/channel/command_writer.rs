#![allow(unsafe_code)]

use core::fmt;
use core::ptr::NonNull;

use super::buffer::Extent;
use super::intake::Intake;
use super::{Full, Log};
use crate::plan::{Overflow, Tag};

/// A system's handle for pushing commands of type `C`.
///
/// They run at the next command flush, in the order they were pushed across all types. To keep
/// that order a system's writers share a log, so they are neither `Send` nor `Sync`.
pub struct CommandWriter<'a, C> {
    data: NonNull<C>,
    len: usize,
    limit: usize,
    overflow: Overflow,
    tag: Tag,
    log: Log,
    pending: &'a mut Extent<C>,
    intake: &'a mut Intake,
}

impl<'a, C> CommandWriter<'a, C> {
    /// # Safety
    ///
    /// `pending.data` is valid for `'a`, and `intake.limit` is within its capacity. For `'a`,
    /// only command writers on this thread use `log`.
    #[inline]
    pub(super) unsafe fn new(
        pending: &'a mut Extent<C>,
        intake: &'a mut Intake,
        (tag, overflow): (Tag, Overflow),
        log: Log,
    ) -> Self {
        let (data, len, limit) = (pending.data, pending.len, intake.limit);
        Self { data, len, limit, overflow, tag, log, pending, intake }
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
    pub fn push(&mut self, command: C) {
        if self.has_room() {
            self.write(command);
        } else {
            self.intake.commands_overflow();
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
        // Once is enough, unless a `Clone` has panicked and left more commands than the intake knows of.
        while self.intake.limit <= self.len {
            // SAFETY: By the contract of `new`.
            unsafe { self.log.widen(self.intake.capacity) };
            self.intake.grow(self.pending);
        }
        (self.data, self.limit) = (self.pending.data, self.intake.limit);
        true
    }

    #[inline]
    fn write(&mut self, command: C) {
        // SAFETY: The log is ours by the contract of `new`. Both callers have checked that
        // `len < limit`, which is within the capacity.
        unsafe { self.log.record(self.tag, || self.data.add(self.len).write(command)) };
        // Stored at once, unlike an event writer's, so that the log and the queue always agree.
        self.len += 1;
        self.pending.len = self.len;
    }
}

impl<C> fmt::Debug for CommandWriter<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CommandWriter").field("command", &self.intake.name).finish_non_exhaustive()
    }
}
