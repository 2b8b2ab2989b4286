//! The commands that the host has submitted, which a change of state sets aside until its last flush.
//!
//! They never leave the log. They are neighbours in it, since the host submits only between frames, and
//! nothing else pushes without a flush following. A flush that spares them moves them to the end, and
//! stops in front of them.

use super::{CommandKind, CommandLog, Room};
use crate::blueprint::Tag;
use crate::channel::commands::record::Record;

impl<R: Room, Sides: Room, K: AsRef<[CommandKind]>> CommandLog<R, Sides, K> {
    /// Lets the next flush run the host's commands with the others.
    #[inline(always)]
    pub(crate) fn release_submitted(&mut self) {
        self.main.head().submitted.end = 0;
    }

    #[inline(always)]
    pub(crate) fn has_submitted(&self) -> bool {
        !self.main.sizes().submitted.is_empty()
    }

    /// Whether a command waits that the loop's own systems have pushed.
    pub(crate) fn has_own_commands(&self) -> bool {
        self.main.sizes().used() > self.main.sizes().submitted.len()
    }

    /// The number of the host's commands of one type.
    pub(crate) fn count_submitted(&self, tag: Tag) -> usize {
        let (submitted, mut offset) = (&self.main.sizes().submitted, 0);
        let is_counted = |record: &Record| {
            offset += record.size;
            record.tag == tag && submitted.contains(&(offset - record.size))
        };
        self.waiting().filter(is_counted).count()
    }

    /// Like [`begin_batch`](Self::begin_batch), but the batch has only the loop's own commands.
    ///
    /// # Safety
    ///
    /// The loop can run, and no batch is under way.
    #[cold]
    pub(crate) unsafe fn begin_own_batch(&mut self) {
        let buffer = self.main.head();
        // SAFETY: In a loop that can run the range is up to date, and between batches `read` is 0.
        unsafe { buffer.move_submitted_last() };
        buffer.stop = buffer.submitted.start;
    }

    /// Ends such a batch. If its handlers have pushed commands, it returns the number of the host's, which
    /// are in front of those.
    #[cold]
    pub(crate) fn end_own_batch(&mut self) -> Option<usize> {
        let buffer = self.main.head();
        buffer.compact();
        let mut left = buffer.submitted.len();
        buffer.submitted = 0..left;
        let is_submitted = |record: &Record| {
            let is_submitted = left > 0;
            left = left.saturating_sub(record.size);
            is_submitted
        };
        let submitted = self.waiting().take_while(is_submitted).count();
        self.has_own_commands().then_some(submitted)
    }
}
