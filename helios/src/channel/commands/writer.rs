//! The parameter through which a system pushes commands.
#![allow(unsafe_code)]

use core::fmt;
use core::marker::PhantomData;

use super::quota::Quota;
use super::record_buffer::RecordHead;
use crate::channel::full::Full;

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
    // Two words, so that a system gets it in registers.
    quota: &'a mut Quota,
    buffer: *mut RecordHead,
    commands: PhantomData<&'a mut C>,
}

impl<'a, C> CommandWriter<'a, C> {
    /// # Safety
    ///
    /// For `'a`, only command writers on this thread use `buffer`. The quota is for `C` in that log,
    /// which has room for all that it and the quotas of those writers allow.
    #[inline(always)]
    pub(super) unsafe fn new(quota: &'a mut Quota, buffer: *mut RecordHead) -> Self {
        Self { quota, buffer, commands: PhantomData }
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
        self.quota.room -= 1;
        // SAFETY: No other writer of the log is in the middle of a push, and the quota allows this one.
        unsafe {
            if self.quota.room < 0 {
                self.quota.grow(self.buffer);
            }
            self.write(command);
        }
    }

    /// Pushes a command, if it fits or the command was declared with `grow`.
    ///
    /// # Errors
    ///
    /// Hands the command back if the queue is full.
    #[inline]
    pub fn try_push(&mut self, command: C) -> Result<(), Full<C>> {
        self.quota.room -= 1;
        // SAFETY: No other writer of the log is in the middle of a push, and the quota allows this one.
        unsafe {
            if self.quota.room < 0 && !self.quota.try_grow(self.buffer) {
                return Err(Full(command));
            }
            self.write(command);
        }
        Ok(())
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

    /// # Safety
    ///
    /// The quota has given the room for this command.
    #[inline(always)]
    #[expect(clippy::ptr_as_ptr, reason = "a debug build would copy the pointer for `cast`")]
    unsafe fn write(&mut self, command: C) {
        let Quota { stride, offset, tag, .. } = *self.quota;
        // SAFETY: The log has room for a record at its end, which is aligned for any of its commands.
        unsafe {
            let end = &mut (*self.buffer).end;
            let record = *end;
            *record = tag.0;
            core::ptr::write(record.add(offset) as _, command);
            // The end is stored last, so that the next push can reuse the value instead of loading it.
            *end = record.add(stride);
        }
    }
}

impl<C> fmt::Debug for CommandWriter<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.quota.budget.name;
        f.debug_struct("CommandWriter").field("command", &name).finish_non_exhaustive()
    }
}
