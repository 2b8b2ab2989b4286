//! The order of the waiting commands across their types, as a log of tags.
#![allow(unsafe_code)]

use core::alloc::Layout;
use core::ptr;

use super::buffer::{Buffer, Head, Written};
use super::room::Room;
use crate::blueprint::Tag;

/// Tells a writer whether the log can grow.
#[derive(Clone, Copy)]
pub(crate) struct OnHeap(bool);

pub struct CommandLog<Tags: Room, Sides: Room> {
    pending: Written<Tag, Tags, OnHeap>,
    running: Buffer<Tag, Tags>,
    /// One log for each system of a parallel pass that pushes commands.
    sides: Buffer<Written<Tag, Tags, OnHeap>, Sides>,
}

impl<Tags: Room, Sides: Room> CommandLog<Tags, Sides> {
    pub(crate) fn new(capacity: usize, sides: usize) -> Self {
        let mut log = Self {
            pending: Buffer::new(capacity, OnHeap(Tags::INLINE.is_none())),
            running: Buffer::with_capacity(capacity),
            sides: Buffer::with_capacity(sides),
        };
        log.provide_sides(sides);
        log
    }

    pub(crate) fn provide_sides(&mut self, sides: usize) {
        while self.sides.len() < sides {
            self.sides.push(Buffer::new(self.pending.capacity(), self.pending.head.extra));
        }
    }

    /// The main log, or a side log.
    ///
    /// # Safety
    ///
    /// `this` is valid, `side` exists, and no other thread is using that log.
    #[inline]
    pub(crate) unsafe fn writer(this: *mut Self, side: Option<usize>) -> LogWriter {
        // SAFETY: The caller vouches for `this` and `side`. Only raw pointers lead to the log, so
        // the other logs, and other pointers to this one, stay usable.
        let tags = unsafe {
            Buffer::head_for_writer(match side {
                None => &raw mut (*this).pending,
                Some(side) => Buffer::raw_data(&raw mut (*this).sides).add(side),
            })
        };
        LogWriter { tags, fixed: ptr::null_mut() }
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn join(&mut self, side: usize) {
        let side = &mut self.sides[side];
        self.pending.reserve(side.capacity());
        self.pending.append(side);
    }

    #[inline]
    pub(crate) fn waiting(&self) -> &[Tag] {
        &self.pending
    }

    #[cfg(feature = "save")]
    pub(crate) fn restore(&mut self, tags: &[Tag]) {
        self.pending.clear();
        self.pending.reserve(tags.len());
        for &tag in tags {
            self.pending.push(tag);
        }
        // A panic in a parallel pass can have left tags here.
        self.sides.iter_mut().for_each(Buffer::clear);
    }

    /// Takes the waiting tags. They stay where they are until the next call.
    #[inline]
    pub(crate) fn begin_batch(&mut self) -> *const [Tag] {
        self.running.clear();
        self.running.take_over_grown(&mut self.pending);
        &raw const *self.running
    }
}

impl<Tags: Room, Sides: Room> Clone for CommandLog<Tags, Sides> {
    fn clone(&self) -> Self {
        let mut clone = Self::new(self.pending.capacity(), self.sides.len());
        clone.clone_from(self);
        clone
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.pending.clone_from(&source.pending);
        self.running.reserve(source.pending.capacity());
        // A panic in a parallel pass can have left tags here.
        self.sides.iter_mut().for_each(Buffer::clear);
    }
}

/// A log that the command writers of one system share.
#[derive(Clone, Copy)]
pub(crate) struct LogWriter {
    tags: *mut Head<OnHeap>,
    /// Where the tags are, if the log is known never to grow; else null.
    fixed: *mut Tag,
}

impl LogWriter {
    /// Spares each push a test and a load.
    ///
    /// # Safety
    ///
    /// The log is valid, and has room for the tags of all the commands that fit into their queues.
    #[inline]
    pub(crate) unsafe fn with_room(self) -> Self {
        // SAFETY: `tags` is valid, and only its address is read.
        Self { fixed: unsafe { (*self.tags).block.data.cast() }, ..self }
    }

    /// Stores a command and adds its tag.
    ///
    /// # Safety
    ///
    /// The log is valid, and nothing else is using it, `store` included.
    #[inline]
    pub(super) unsafe fn record(self, tag: Tag, store: impl FnOnce()) {
        // SAFETY: `tags` is valid, and no other reference to it lives during this call.
        let log = unsafe { &mut *self.tags };
        let len = log.len;
        if self.fixed.is_null() && len == log.block.capacity {
            log.widen(len.max(1));
        }
        debug_assert!(len < log.block.capacity);
        // SAFETY: There is room at `len`.
        unsafe {
            (if self.fixed.is_null() { log.block.data.cast() } else { self.fixed })
                .add(len)
                .write(tag)
        };
        store();
        // Last, so that the next push can reuse the value instead of loading it.
        log.len = len + 1;
    }

    /// Keeps pace with a queue that has grown.
    ///
    /// # Safety
    ///
    /// The log is valid, and nothing else is using it.
    pub(super) unsafe fn widen(self, by: usize) {
        // SAFETY: `tags` is valid, and no other reference to it lives during this call.
        unsafe { (*self.tags).widen(by) }
    }
}

impl Head<OnHeap> {
    #[cold]
    fn widen(&mut self, by: usize) {
        assert!(self.extra.0, "an inline buffer cannot grow");
        // SAFETY: The log is on the heap, and holds tags.
        unsafe { self.reserve(Layout::new::<Tag>(), self.block.capacity.saturating_add(by)) }
    }
}
