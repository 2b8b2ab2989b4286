//! The memory of a log of commands: records of different sizes, one after another.
//!
//! A record begins with its tag, and has its command at the next address that suits it. Every
//! record's size is a multiple of the largest alignment, so records can be moved as bytes.
#![allow(unsafe_code)]

use core::alloc::Layout;
use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::ops::Range;
use core::panic::RefUnwindSafe;

use crate::channel::block::Block;
use crate::channel::room::Room;
use crate::util::by_value;

/// The part of a [`RecordBuffer`] that is the same for every [`Room`], so that a writer need not know it.
///
/// The waiting records are from `read` to `end`. An inline buffer can move, so the addresses hold only
/// from [`RecordBuffer::head`] until the buffer is next used.
pub(crate) struct RecordHead {
    /// The address after the last record.
    pub(super) end: *mut u8,
    /// The offset of the first waiting record. It is not an address, so that the optimiser can tell
    /// that running one command changes no other.
    pub(super) read: usize,
    /// The offset at which the batch that is being run ends.
    pub(super) stop: usize,
    /// Its capacity is in bytes, and at least `promised`.
    block: Block,
    /// The bytes that all the writers of this buffer may fill between them.
    pub(super) promised: usize,
    /// How much of that is because queues have grown, since a side log was last joined.
    pub(super) grown: usize,
    /// The offsets of the records that the host has submitted since the last flush that ran its commands.
    pub(super) submitted: Range<usize>,
    /// Whether a handler has run since the managers did. It is false between frames.
    pub(super) managers_are_due: bool,
    /// The exponent of the records' alignment, which takes less of a small device than the alignment would.
    alignment_log2: u8,
    /// 2 if handlers push commands, which must fit behind a whole batch; else 1.
    batches: u8,
    is_on_heap: bool,
}

// SAFETY: It holds only addresses. The queues answer for the types of the commands.
unsafe impl Send for RecordHead {}
// SAFETY: As for `Send`.
unsafe impl Sync for RecordHead {}

impl RecordHead {
    #[inline(always)]
    pub(super) fn alignment(&self) -> usize {
        1 << self.alignment_log2
    }

    /// The bytes of the waiting records.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.used() - self.read
    }

    #[inline(always)]
    pub(super) fn used(&self) -> usize {
        self.end.addr().wrapping_sub(self.block.data.addr())
    }

    #[inline(always)]
    pub(super) fn start(&self) -> *const u8 {
        self.block.data
    }

    /// The first waiting record.
    #[inline(always)]
    pub(super) fn first(&self) -> *mut u8 {
        self.block.data.wrapping_add(self.read)
    }

    #[inline]
    pub(super) fn has_room(&self, bytes: usize) -> bool {
        self.block.capacity - self.used() >= bytes
    }

    /// Copies `len` bytes of records to the end.
    ///
    /// # Safety
    ///
    /// The bytes lie outside this buffer, and are whole records of its log's kinds. The buffer
    /// then owns their commands.
    #[inline]
    pub(super) unsafe fn append(&mut self, records: *const u8, len: usize) {
        assert!(self.has_room(len));
        // SAFETY: There is room at the end, and the bytes are elsewhere.
        unsafe {
            self.end.copy_from_nonoverlapping(records, len);
            self.end = self.end.add(len);
        }
    }

    /// Forgets the records.
    #[inline(always)]
    pub(super) fn rewind(&mut self) {
        (self.read, self.end) = (0, self.block.data);
    }

    /// Moves the waiting records to the front.
    #[inline]
    pub(super) fn compact(&mut self) {
        let (from, len) = (self.first(), self.len());
        self.rewind();
        // SAFETY: Both ranges are within the block.
        unsafe {
            self.end.copy_from(from, len);
            self.end = self.end.add(len);
        }
    }

    /// Makes room for writers that may fill `bytes` in all.
    #[inline]
    pub(super) fn promise(&mut self, bytes: usize) {
        let capacity = bytes.saturating_mul(self.batches.into());
        if capacity > self.block.capacity {
            self.reallocate(capacity);
        }
        self.promised = bytes;
    }

    /// Like [`promise`](Self::promise), but at least doubles the memory if that is too small.
    pub(super) fn stretch_to(&mut self, bytes: usize) {
        let room = self.block.capacity / usize::from(self.batches);
        if bytes > room {
            self.promise(bytes.max(room.saturating_mul(2)));
        }
        self.promised = bytes;
    }

    /// Counts the last record, which has `size` bytes, as the host's.
    #[inline]
    pub(super) fn mark_submitted(&mut self, size: usize) {
        let end = self.used();
        let follows_another = !self.submitted.is_empty() && self.submitted.end == end - size;
        self.submitted = if follows_another { self.submitted.start } else { end - size }..end;
    }

    /// Moves the host's records behind all the others, and keeps the order of both.
    ///
    /// # Safety
    ///
    /// `submitted` covers whole records, and none has been read.
    pub(super) unsafe fn move_submitted_last(&mut self) {
        let (Range { start, end }, used) = (self.submitted.clone(), self.used());
        // SAFETY: The block has `used` bytes, which nothing else borrows. Records can be moved as bytes.
        let bytes: &mut [MaybeUninit<u8>] =
            unsafe { core::slice::from_raw_parts_mut(self.block.data.cast(), used) };
        bytes[start..].rotate_left(end - start);
        self.submitted = used - (end - start)..used;
    }

    /// Keeps pace with a queue that has grown.
    pub(super) fn widen(&mut self, bytes: usize) {
        self.promise(self.promised.saturating_add(bytes));
        self.grown = self.grown.saturating_add(bytes);
    }

    #[cold]
    fn reallocate(&mut self, capacity: usize) {
        assert!(self.is_on_heap, "an inline buffer cannot grow");
        // SAFETY: The block is the heap's, and is always given this layout.
        let block = unsafe { self.block.grown(self.byte(), self.used(), capacity) };
        self.move_to(block.data);
        self.block = block;
    }

    #[inline(always)]
    fn move_to(&mut self, start: *mut u8) {
        self.end = start.wrapping_add(self.used());
        self.block.data = start;
    }

    /// What the block holds: bytes, of which the first is aligned.
    #[inline]
    fn byte(&self) -> Layout {
        // SAFETY: `RecordBuffer::write` took the alignment from a layout, and it is below `isize::MAX`.
        unsafe { Layout::from_size_align_unchecked(1, self.alignment()) }
    }
}

/// The memory for records. Dropping it drops none of the commands, since only the log knows their types.
pub(super) struct RecordBuffer<R: Room> {
    head: RecordHead,
    inline: MaybeUninit<R::Array<Byte>>,
}

/// A command may hold a cell or a lock, which cloning or saving it changes through `&` of the buffer.
type Byte = UnsafeCell<u8>;

// SAFETY: Through `&` only a command changes its own bytes, and its queue is `Sync` only if it is.
unsafe impl<R: Room> Sync for RecordBuffer<R> {}
// The queues answer for this too.
impl<R: Room> RefUnwindSafe for RecordBuffer<R> {}

impl<R: Room> RecordBuffer<R> {
    pub(super) fn new(alignment: usize, batches: u8) -> Self {
        // SAFETY: `write` makes a whole buffer.
        unsafe { by_value(|this| Self::write(this, 0, alignment, batches)) }
    }

    /// Makes an empty buffer in place.
    ///
    /// # Safety
    ///
    /// `this` is valid for writes.
    ///
    /// # Panics
    ///
    /// If the room is inline, and too small or not aligned.
    #[inline]
    pub(super) unsafe fn write(this: *mut Self, bytes: usize, alignment: usize, batches: u8) {
        let byte = Layout::from_size_align(1, alignment).expect("it is the alignment of a type");
        assert!(R::INLINE.is_none() || align_of::<R::Array<Byte>>() >= alignment);
        let block = Block { capacity: R::INLINE.unwrap_or(0), ..Block::dangling(byte) };
        let mut head = RecordHead {
            end: block.data,
            read: 0,
            stop: 0,
            block,
            promised: 0,
            grown: 0,
            submitted: 0..0,
            managers_are_due: false,
            alignment_log2: alignment.ilog2().try_into().expect("an address has at most 128 bits"),
            batches,
            is_on_heap: R::INLINE.is_none(),
        };
        head.promise(bytes);
        // SAFETY: `this` is valid, and the inline bytes need no value.
        unsafe { (&raw mut (*this).head).write(head) }
    }

    /// An empty buffer that has as much room.
    pub(super) fn alike(&self) -> Self {
        let mut buffer = Self::new(self.head.alignment(), self.head.batches);
        buffer.head.promise(self.head.block.capacity / usize::from(self.head.batches));
        buffer.head.promised = self.head.promised;
        buffer
    }

    /// The head, with its addresses brought up to date.
    ///
    /// # Safety
    ///
    /// `this` is valid, and nothing borrows its head.
    #[inline(always)]
    pub(super) unsafe fn raw_head(this: *mut Self) -> *mut RecordHead {
        // SAFETY: `this` is valid, and its head is not borrowed.
        unsafe {
            if const { R::INLINE.is_some() } {
                (*this).head.move_to((&raw mut (*this).inline).cast());
            }
            &raw mut (*this).head
        }
    }

    /// The first waiting record, after which `size` bytes no longer wait.
    ///
    /// # Safety
    ///
    /// `this` is valid, and nothing borrows its head.
    #[cfg(feature = "dynamic")]
    #[inline(always)]
    pub(super) unsafe fn advance(this: *mut Self, size: usize) -> *const u8 {
        // SAFETY: `this` is valid, and `read` is within its memory.
        unsafe {
            let start = if const { R::INLINE.is_some() } {
                (&raw mut (*this).inline).cast()
            } else {
                (*this).head.block.data
            };
            let read = (*this).head.read;
            (*this).head.read = read + size;
            start.add(read)
        }
    }

    /// Unlike `head`, this does not store the buffer's own address, which would keep the optimiser from building
    /// an inline loop in its final place.
    #[inline]
    pub(super) fn set_promised(&mut self, bytes: usize) {
        self.head.promised = bytes;
    }

    #[inline(always)]
    pub(super) fn head(&mut self) -> &mut RecordHead {
        // SAFETY: The buffer is borrowed exclusively.
        unsafe { &mut *Self::raw_head(self) }
    }

    /// The head, whose addresses may be out of date.
    #[inline(always)]
    pub(super) fn sizes(&self) -> &RecordHead {
        &self.head
    }

    /// The bytes of the waiting records.
    #[inline]
    pub(super) fn waiting(&self) -> *const [u8] {
        let first = if const { R::INLINE.is_some() } {
            self.inline.as_ptr().cast::<u8>().wrapping_add(self.head.read)
        } else {
            self.head.first()
        };
        core::ptr::slice_from_raw_parts(first, self.head.len())
    }
}

impl<R: Room> Drop for RecordBuffer<R> {
    #[inline]
    fn drop(&mut self) {
        if const { R::INLINE.is_none() } {
            // SAFETY: The block is the heap's, and is always given this layout.
            unsafe { self.head.block.free(self.head.byte()) }
        }
    }
}
