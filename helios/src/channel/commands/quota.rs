//! How many more commands of one type fit, and what a push does when none does.
#![allow(unsafe_code)]
#![expect(clippy::cast_possible_wrap, reason = "a capacity is at most `isize::MAX`")]

use super::record_buffer::RecordHead;
use crate::blueprint::limits::MAX_STRETCH;
use crate::blueprint::{Dialect, Tag};
use crate::channel::advice::Advice;
use crate::channel::budget::Budget;

/// All that a writer needs to know of its type of command.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    /// How many more commands fit. A push takes one, and then looks whether it went below zero.
    pub(super) room: isize,
    /// The size of a record.
    pub(super) stride: usize,
    /// Where in a record the command is.
    pub(super) offset: usize,
    pub(super) tag: Tag,
    /// Its capacity includes the `carried` commands.
    pub(super) budget: Budget,
    /// In a queue that stretches: the commands that were waiting when the present period began.
    pub(super) carried: usize,
}

impl Quota {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.budget.capacity - self.room.cast_unsigned()
    }

    /// The budget as the user knows it, without the room for the carried commands.
    pub(super) fn declared(&self) -> Budget {
        Budget { capacity: self.budget.capacity - self.carried, ..self.budget }
    }

    /// Makes room for a whole capacity behind the waiting commands, up to the limit on stretching.
    pub(super) fn carry(&mut self, log: &mut RecordHead) {
        let (len, declared) = (self.len(), self.declared().capacity);
        let carried = len.min(declared.saturating_mul(MAX_STRETCH - 1));
        let others = log.promised - self.budget.capacity * self.stride;
        // The log comes first, since it panics if it cannot take that much.
        log.stretch_to(others.saturating_add((declared + carried).saturating_mul(self.stride)));
        (self.carried, self.budget.capacity) = (carried, declared + carried);
        self.room = (self.budget.capacity - len) as isize;
    }

    /// Follows a push that found no room. It grows the queue if it may, and tells whether it has.
    ///
    /// # Safety
    ///
    /// `buffer` is the log that the push is for, and nothing else is using it.
    #[cold]
    #[inline]
    pub(super) unsafe fn try_grow(&mut self, buffer: *mut RecordHead) -> bool {
        self.room = 0;
        if !self.budget.grows() {
            return false;
        }
        let (more, capacity) = (self.budget.capacity, self.budget.doubled());
        // SAFETY: Nothing else is using the log. If it cannot take this much, it panics.
        unsafe { (*buffer).widen(more.saturating_mul(self.stride)) };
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
    pub(super) unsafe fn grow(&mut self, buffer: *mut RecordHead) {
        // SAFETY: Nothing else is using the log.
        if !unsafe { self.try_grow(buffer) } {
            overflow(self.budget.name, self.budget.capacity - self.carried, self.budget.dialect);
        }
    }
}

#[cold]
#[track_caller]
fn overflow(name: &str, capacity: usize, dialect: Dialect) -> ! {
    let advice = Advice { dialect, name, can_drop: false };
    panic!(
        "too many `{name}` commands are waiting: the capacity is {capacity}. Raise it, {advice}, \
         or use `try_push`"
    )
}
