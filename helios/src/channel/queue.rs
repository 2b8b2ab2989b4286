//! Counts the waiting commands of one type. The commands themselves are in the loop's log.
#![allow(unsafe_code)]
#![expect(clippy::cast_possible_wrap, reason = "a capacity is at most `isize::MAX`")]

use core::marker::PhantomData;

use super::budget::Budget;
use super::record::record_size;
use super::tape::TapeHead;
use super::{ChannelStats, CommandWriter};
use crate::blueprint::{CommandSpec, Overflow, Tag};

/// It is `Send` or `Sync` only if `C` is, and so answers for the commands in the log.
pub struct Queue<C> {
    quota: Quota,
    commands: PhantomData<C>,
}

/// All that a writer needs to know of its type.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    /// How many more commands fit. A push takes one, and then looks whether it went below zero.
    pub(super) room: isize,
    /// The size of a record, and where in it the command is.
    pub(super) stride: usize,
    pub(super) offset: usize,
    pub(super) tag: Tag,
    pub(super) budget: Budget,
}

impl Quota {
    /// Follows a push that found no room. It grows the queue if it may, and tells whether it has.
    ///
    /// # Safety
    ///
    /// `tape` is the log that the push is for, and nothing else is using it.
    #[cold]
    #[inline]
    pub(super) unsafe fn try_grow(&mut self, tape: *mut TapeHead) -> bool {
        self.room = 0;
        let Overflow::Grow = self.budget.overflow else { return false };
        let (more, capacity) = (self.budget.capacity, self.budget.doubled());
        // SAFETY: Nothing else is using the log. If it cannot take this much, it panics.
        unsafe { (*tape).widen(more.saturating_mul(self.stride)) };
        (self.room, self.budget.capacity) = (more as isize - 1, capacity);
        true
    }

    /// The same, but it panics if the queue may not grow.
    ///
    /// # Safety
    ///
    /// As for [`try_grow`](Self::try_grow).
    #[cold]
    #[inline]
    #[track_caller]
    pub(super) unsafe fn grow(&mut self, tape: *mut TapeHead) {
        // SAFETY: Nothing else is using the log.
        if !unsafe { self.try_grow(tape) } {
            self.budget.commands_overflow();
        }
    }
}

impl<C> Queue<C> {
    /// A queue for a log with this alignment.
    pub(crate) fn new(name: &'static str, spec: &CommandSpec, alignment: usize) -> Self {
        let quota = Quota {
            room: spec.capacity as isize,
            stride: record_size(core::alloc::Layout::new::<C>(), alignment),
            offset: align_of::<C>(),
            tag: spec.tag,
            budget: Budget::new(name, spec.capacity, spec.overflow),
        };
        Self { quota, commands: PhantomData }
    }

    /// A queue whose log is an array of commands, since each is written over its own tag.
    #[cfg(feature = "alloc")]
    pub(crate) fn without_tags(name: &'static str, spec: &CommandSpec) -> Self {
        let mut queue = Self::new(name, spec, align_of::<C>());
        (queue.quota.stride, queue.quota.offset) = (size_of::<C>().max(align_of::<C>()), 0);
        queue
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn record_size(&self) -> usize {
        self.quota.stride
    }

    /// # Safety
    ///
    /// For `'a`, nothing else uses the queue, and only command writers on this thread use `tape`.
    /// That is a log with this queue's kind and alignment. Unless it `is_side`, it has room for all
    /// the commands that still fit into its queues, which is so in any loop that can run.
    #[inline(always)]
    pub(crate) unsafe fn writer<'a>(
        this: *mut Self,
        tape: *mut TapeHead,
        is_side: bool,
    ) -> CommandWriter<'a, C> {
        // SAFETY: Nothing else uses the queue, and no writer of the log is in the middle of a push.
        unsafe {
            let quota = &mut (*this).quota;
            if is_side {
                // The queue may have grown since this side log was last used.
                (*tape)
                    .promise((*tape).promised.saturating_add(quota.budget.capacity * quota.stride));
            }
            CommandWriter::new(quota, tape)
        }
    }

    /// Pushes a command between frames, when a panic may have left the log fuller than the queues say.
    ///
    /// # Safety
    ///
    /// `tape` is the main log with this queue's kind and alignment, and nothing else is using it.
    #[inline]
    pub(crate) unsafe fn submit(
        &mut self,
        tape: *mut TapeHead,
        command: C,
    ) -> Result<(), super::Full<C>> {
        // SAFETY: Nothing else is using the log, and it has room for this one command.
        unsafe {
            if self.quota.room == 0 && self.quota.try_grow(tape) {
                // Growing takes the room for one push, which the writer will take again.
                self.quota.room += 1;
            }
            if !(*tape).has_room(self.quota.stride) {
                return Err(super::Full(command));
            }
            Self::writer(self, tape, false).try_push(command)
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.quota.budget.capacity - self.quota.room.cast_unsigned()
    }

    /// Frees all the room as a flush begins, for a type that no handler pushes.
    ///
    /// # Safety
    ///
    /// `capacity` is the queue's, if it is given. Nothing pushes this type until the flush has ended.
    #[inline(always)]
    pub(crate) unsafe fn release_all(&mut self, capacity: Option<usize>) {
        let capacity = capacity.unwrap_or(self.quota.budget.capacity);
        self.quota.budget.observe(capacity - self.quota.room.cast_unsigned());
        self.quota.room = capacity as isize;
    }

    /// # Safety
    ///
    /// A command of this type has just been taken from the log.
    #[inline(always)]
    pub(crate) unsafe fn release_one(&mut self) {
        self.quota.budget.observe(self.len());
        self.quota.room += 1;
    }

    /// Its row of the loop's statistics.
    pub fn stats(&self) -> ChannelStats {
        self.quota.budget.stats(self.len())
    }
}

#[cfg(feature = "save")]
impl<C> Queue<C> {
    pub(crate) fn usage(&self) -> super::Usage {
        self.quota.budget.usage()
    }

    /// What it takes of the log when it is full.
    pub(crate) fn bytes(&self) -> usize {
        self.quota.budget.capacity.saturating_mul(self.quota.stride)
    }

    /// Counts no commands, and takes another capacity.
    ///
    /// # Safety
    ///
    /// Before the loop next runs, its log has none of the earlier commands, and room for these.
    pub(crate) unsafe fn restore(&mut self, usage: super::Usage) {
        self.quota.budget.restore(usage);
        self.quota.room = usage.capacity as isize;
    }
}

impl<C: Clone> Clone for Queue<C> {
    #[inline]
    fn clone(&self) -> Self {
        Self { quota: self.quota, commands: PhantomData }
    }
}
