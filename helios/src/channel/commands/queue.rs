//! Counts the waiting commands of one type. The commands themselves are in the loop's log.
#![allow(unsafe_code)]
#![expect(clippy::cast_possible_wrap, reason = "a capacity is at most `isize::MAX`")]

use core::marker::PhantomData;

use super::quota::Quota;
use super::record::record_size;
use super::record_buffer::RecordHead;
use super::writer::CommandWriter;
use crate::blueprint::CommandSpec;
use crate::channel::budget::Budget;
use crate::channel::full::Full;
use crate::channel::stats::ChannelStats;
#[cfg(feature = "save")]
use crate::channel::usage::Usage;

/// The count of the waiting commands of type `C`.
///
/// The log has no type parameter for its commands, so it is the queue that makes a loop `Send` or
/// `Sync` only if `C` is.
pub struct Queue<C> {
    quota: Quota,
    commands: PhantomData<C>,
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
            carried: 0,
        };
        Self { quota, commands: PhantomData }
    }

    #[cfg(feature = "dynamic")]
    pub(crate) fn in_dialect(mut self, dialect: crate::blueprint::Dialect) -> Self {
        self.quota.budget.dialect = dialect;
        self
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
    /// For `'a`, nothing else uses the queue, and only command writers on this thread use `buffer`.
    /// That is a log with this queue's kind and alignment. Unless it `is_side`, it has room for all
    /// the commands that still fit into its queues, which is so in any loop that can run.
    #[inline(always)]
    pub(crate) unsafe fn writer<'a>(
        this: *mut Self,
        buffer: *mut RecordHead,
        is_side: bool,
    ) -> CommandWriter<'a, C> {
        // SAFETY: Nothing else uses the queue, and no writer of the log is in the middle of a push.
        unsafe {
            let quota = &mut (*this).quota;
            if is_side {
                // The queue may have grown since this side log was last used.
                (*buffer).promise(
                    (*buffer).promised.saturating_add(quota.budget.capacity * quota.stride),
                );
            }
            CommandWriter::new(quota, buffer)
        }
    }

    /// Pushes a command between frames, when a panic may have left the log fuller than the queues say.
    ///
    /// # Safety
    ///
    /// `buffer` is the main log with this queue's kind and alignment, and nothing else is using it.
    #[inline]
    pub(crate) unsafe fn submit(
        &mut self,
        buffer: *mut RecordHead,
        command: C,
    ) -> Result<(), Full<C>> {
        // SAFETY: Nothing else is using the log, and it has room for this one command.
        unsafe {
            if self.quota.room == 0 && self.quota.try_grow(buffer) {
                // Growing takes the room for one push, which the writer will take again.
                self.quota.room += 1;
            }
            if !(*buffer).has_room(self.quota.stride) {
                return Err(Full(command));
            }
            Self::writer(self, buffer, false).try_push(command)?;
            (*buffer).mark_submitted(self.quota.stride);
            Ok(())
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.quota.len()
    }

    /// Gives a queue that stretches its whole capacity anew, as a frame begins or ends.
    ///
    /// # Safety
    ///
    /// `log` is the main log of this queue's loop, which is on the heap, and nothing else is using it.
    #[inline]
    pub(crate) unsafe fn begin_period(&mut self, log: *mut RecordHead) {
        if self.len() != self.quota.carried {
            // SAFETY: Nothing else is using the log.
            self.quota.carry(unsafe { &mut *log });
        }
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

    /// Takes back some of the room that `release_all` has freed, for commands that go on waiting.
    #[inline]
    pub(crate) fn keep(&mut self, count: usize) {
        self.quota.room = self.quota.room.saturating_sub_unsigned(count).max(0);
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
        self.quota.declared().stats(self.len())
    }
}

#[cfg(feature = "save")]
impl<C> Queue<C> {
    pub(crate) fn usage(&self) -> Usage {
        Usage { carried: self.quota.carried, ..self.quota.declared().usage() }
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
    pub(crate) unsafe fn restore(&mut self, usage: Usage) {
        let capacity = usage.capacity + usage.carried;
        self.quota.budget.restore(Usage { capacity, ..usage });
        (self.quota.room, self.quota.carried) = (capacity as isize, usage.carried);
    }
}

impl<C: Clone> Clone for Queue<C> {
    #[inline]
    fn clone(&self) -> Self {
        Self { quota: self.quota, commands: PhantomData }
    }
}
