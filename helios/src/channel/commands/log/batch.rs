//! The place in a log of commands while a compiled loop runs them.

use super::super::record_buffer::RecordHead;
use crate::blueprint::Tag;

/// The commands that are being run, from `next` to `stop`.
///
/// The place is kept here, and not in the log, so that it can stay in a register across the handlers. Dropping
/// a batch stores the place, so after a panic the log holds exactly the commands that no handler has taken.
pub struct Batch {
    pub(super) head: *mut RecordHead,
    /// The address of the log's memory when the other two were worked out.
    pub(super) start: *const u8,
    pub(super) next: *const u8,
    pub(super) stop: *const u8,
}

impl Batch {
    /// The tag of the next command.
    ///
    /// # Safety
    ///
    /// The batch is not empty, and the log has not grown since the batch was made.
    #[inline(always)]
    pub(crate) unsafe fn tag(&self) -> Tag {
        // SAFETY: `next` is the address of a whole record, which begins with its tag.
        Tag(unsafe { *self.next })
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.next >= self.stop
    }

    /// Steps over the next record, which has `size` bytes, and returns its address. The caller then owns
    /// the command in it.
    ///
    /// # Safety
    ///
    /// As for [`tag`](Self::tag), and `size` is that of the record.
    #[inline(always)]
    pub(crate) unsafe fn take(&mut self, size: usize) -> *const u8 {
        let record = self.next;
        // SAFETY: The record lies within the log's memory.
        self.next = unsafe { record.add(size) };
        record
    }

    /// Tells the log which of its commands have been taken.
    #[inline(always)]
    pub(crate) fn store(&self) {
        // SAFETY: A batch does not outlive its log, and nothing borrows the log between handlers.
        unsafe { (*self.head).read = self.next.addr() - self.start.addr() };
    }
}

impl Drop for Batch {
    #[inline(always)]
    fn drop(&mut self) {
        self.store();
    }
}
