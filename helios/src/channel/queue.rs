//! The waiting commands of one type.
#![allow(unsafe_code)]

use core::ops::Range;
use core::ptr;

use super::budget::Budget;
use super::buffer::{Buffer, Written};
use super::room::{Heap, Room};
use super::{ChannelStats, CommandWriter, LogWriter};
use crate::blueprint::{Overflow, Tag};

/// Writers append to one buffer while a flush reads the other, so neither has to wrap around.
pub struct Queue<C, R: Room = Heap> {
    pending: Written<C, R, Budget>,
    /// Only its memory is used. The queue owns the commands at the positions in `left`.
    running: Buffer<C, R>,
    left: Range<usize>,
}

impl<C, R: Room> Queue<C, R> {
    pub(crate) fn new(name: &'static str, capacity: usize, overflow: Overflow) -> Self {
        Self::with_budget(Budget::new::<R>(name, capacity, overflow))
    }

    fn with_budget(budget: Budget) -> Self {
        let pending = Buffer::new(budget.capacity, budget);
        Self { pending, running: Buffer::with_capacity(budget.capacity), left: 0..0 }
    }

    /// # Safety
    ///
    /// For `'a`, nothing else uses the queue, and only command writers on this thread use `log`.
    #[inline]
    pub(crate) unsafe fn writer<'a>(
        this: *mut Self,
        kind: (Tag, Overflow),
        log: LogWriter,
    ) -> CommandWriter<'a, C> {
        // SAFETY: Nothing else uses the queue. The pending buffer always has room for the budget's
        // capacity.
        unsafe {
            let head = &mut *Buffer::head_for_writer(&raw mut (*this).pending);
            let limit = head.extra.capacity - ((*this).left.end - (*this).left.start);
            CommandWriter::new(head, limit, kind, log)
        }
    }

    /// Lines the pending commands up to run, once the earlier ones have.
    #[inline]
    pub(crate) fn begin_batch(&mut self) {
        if self.left.is_empty() && !self.pending.is_empty() {
            self.running.take_over_grown(&mut self.pending);
            self.left = 0..self.running.disown();
            self.pending.head.extra.observe(self.left.end);
        }
    }

    /// Takes the oldest command. `chained` says whether handlers push this type.
    ///
    /// # Safety
    ///
    /// The batch has a command left.
    #[inline]
    pub(crate) unsafe fn pop(&mut self, chained: bool) -> C {
        debug_assert!(!self.left.is_empty());
        if chained {
            let len = self.len();
            self.pending.head.extra.observe(len);
        }
        let position = self.left.start;
        self.left.start = position + 1;
        // SAFETY: `left` was not empty, so the queue owned a command at this position. It no longer
        // does.
        unsafe { self.running.as_mut_ptr().add(position).read() }
    }

    #[inline]
    fn len(&self) -> usize {
        self.left.end - self.left.start + self.pending.len()
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn pending(&self) -> &[C] {
        &self.pending
    }

    /// Its row of the loop's statistics.
    pub fn stats(&self) -> ChannelStats {
        self.pending.head.extra.stats(self.len())
    }

    #[inline]
    fn drop_running(&mut self) {
        let Range { start, end } = core::mem::replace(&mut self.left, 0..0);
        // SAFETY: The queue owned these commands, and no longer does.
        unsafe {
            ptr::slice_from_raw_parts_mut(self.running.as_mut_ptr().add(start), end - start)
                .drop_in_place();
        }
    }
}

#[cfg(feature = "save")]
impl<C, R: Room> Queue<C, R> {
    pub(crate) fn usage(&self) -> super::Usage {
        self.pending.head.extra.usage()
    }

    /// Replaces all the commands, those of an interrupted flush included. The log must follow.
    pub(crate) fn restore(&mut self, commands: alloc::vec::Vec<C>, usage: super::Usage) {
        self.drop_running();
        self.pending.clear();
        self.pending.reserve(usage.capacity);
        self.running.reserve(usage.capacity);
        self.pending.head.extra.restore(usage);
        for command in commands {
            self.pending.push(command);
        }
    }
}

/// Leaves out the commands of an interrupted flush, since a poisoned loop never runs them.
impl<C: Clone, R: Room> Clone for Queue<C, R> {
    fn clone(&self) -> Self {
        let mut clone = Self::with_budget(self.pending.head.extra);
        clone.clone_from(self);
        clone
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.drop_running();
        self.running.reserve(source.pending.capacity());
        self.pending.clone_from(&source.pending);
        self.pending.head.extra = source.pending.head.extra;
    }
}

impl<C, R: Room> Drop for Queue<C, R> {
    fn drop(&mut self) {
        self.drop_running();
    }
}
