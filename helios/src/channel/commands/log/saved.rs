//! What a save needs of the log.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::{ptr, slice};

use super::{CommandKind, CommandLog, Records, Room};
use crate::blueprint::Tag;

/// A log of either kind of loop.
pub(crate) trait AnyLog {
    fn records(&self) -> Records<'_>;

    /// The records that the systems of a parallel pass have pushed to one side log.
    #[cfg(feature = "inspect")]
    fn side_records(&self, side: usize) -> Records<'_>;

    /// Whether any waiting command still counts as the host's.
    #[cfg(feature = "inspect")]
    fn has_submitted(&self) -> bool;

    /// Drops the commands whose tags are not kept, and leaves the others in order.
    fn retain(&mut self, is_kept: &dyn Fn(Tag) -> bool);

    /// Makes room for queues that take `bytes` in all.
    fn promise(&mut self, bytes: usize);

    /// The number of the host's commands of one type.
    fn count_submitted(&self, tag: Tag) -> usize;

    /// Counts all the waiting commands as the loop's own.
    fn release_submitted(&mut self);
}

impl<R: Room, Sides: Room, K: AsRef<[CommandKind]>> AnyLog for CommandLog<R, Sides, K> {
    fn records(&self) -> Records<'_> {
        self.waiting()
    }

    #[cfg(feature = "inspect")]
    fn side_records(&self, side: usize) -> Records<'_> {
        // SAFETY: A side log holds whole records of the log's kinds, and is borrowed.
        unsafe { Records::new(self.sides[side].waiting(), self.kinds.as_ref(), self.alignment()) }
    }

    #[cfg(feature = "inspect")]
    fn has_submitted(&self) -> bool {
        self.has_submitted()
    }

    fn retain(&mut self, is_kept: &dyn Fn(Tag) -> bool) {
        self.clear_sides();
        // The records are sorted first, so that the log is whole before any destructor runs.
        let (mut kept, mut others) = (Vec::new(), Vec::new());
        let (submitted, mut offset, mut kept_own) = (self.main.sizes().submitted.clone(), 0, 0);
        for record in self.waiting() {
            // SAFETY: The record is within the log.
            let bytes: &[MaybeUninit<u8>] =
                unsafe { slice::from_raw_parts(record.start.cast(), record.size) };
            if is_kept(record.tag) { &mut kept } else { &mut others }.extend_from_slice(bytes);
            if !submitted.contains(&offset) {
                kept_own = kept.len();
            }
            offset += record.size;
        }
        let buffer = self.main.head();
        buffer.rewind();
        (buffer.submitted, buffer.managers_are_due) = (kept_own..kept.len(), false);
        // SAFETY: These are the log's own records, so they fit. It then counts only the kept ones.
        unsafe {
            buffer.append(kept.as_ptr().cast(), kept.len());
            buffer.end.copy_from_nonoverlapping(others.as_ptr().cast(), others.len());
            let others = ptr::slice_from_raw_parts(buffer.end, others.len());
            Records::new(others, self.kinds.as_ref(), buffer.alignment()).drop_commands();
        }
    }

    fn promise(&mut self, bytes: usize) {
        self.main.head().promise(bytes);
    }

    fn count_submitted(&self, tag: Tag) -> usize {
        self.count_submitted(tag)
    }

    fn release_submitted(&mut self) {
        self.release_submitted();
    }
}
