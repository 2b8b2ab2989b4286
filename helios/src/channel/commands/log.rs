//! The waiting commands of all types, in the order they were pushed.
//!
//! It is like a `Vec` of an enum, but each command takes only the room of its own type. A push does
//! not test the log for room: the queues count the commands, and fill up before it does.
#![allow(unsafe_code)]

mod batch;
#[cfg(feature = "save")]
mod saved;
mod submitted;

pub use batch::Batch;
#[cfg(feature = "save")]
pub(crate) use saved::AnyLog;

use super::record::{CommandCloner, CommandKind, Records};
use super::record_buffer::{RecordBuffer, RecordHead};
#[cfg(feature = "dynamic")]
use crate::blueprint::Tag;
use crate::channel::buffer::Buffer;
use crate::channel::room::Room;

/// The room that a loop's log needs.
#[derive(Clone, Copy)]
pub struct LogShape {
    /// The records of all the commands that fit into their queues.
    pub(crate) bytes: usize,
    /// More memory to begin with, so that the queues that stretch need none at ordinary frame rates.
    pub(crate) spare_bytes: usize,
    /// Whether the host can submit commands.
    pub(crate) has_extern: bool,
    /// The largest alignment of any command.
    pub alignment: usize,
    /// Whether handlers push commands.
    pub(crate) is_chained: bool,
    /// The most systems of one parallel pass that push commands. Each needs a side log.
    pub sides: usize,
    /// The most bytes that one of those systems can push.
    pub(crate) side_bytes: usize,
}

impl LogShape {
    pub(crate) const EMPTY: Self = Self {
        bytes: 0,
        spare_bytes: 0,
        has_extern: false,
        alignment: 1,
        is_chained: false,
        sides: 0,
        side_bytes: 0,
    };

    /// The length of the log's buffer.
    pub const fn capacity(&self) -> usize {
        self.bytes.saturating_mul(self.batches() as usize)
    }

    const fn batches(&self) -> u8 {
        if self.is_chained { 2 } else { 1 }
    }
}

/// The waiting commands of a loop. `K` is a table that gives the kind of each tag.
pub struct CommandLog<R: Room, Sides: Room, K: AsRef<[CommandKind]>> {
    main: RecordBuffer<R>,
    /// One log for each system of a parallel pass that pushes commands.
    sides: Buffer<RecordBuffer<R>, Sides>,
    kinds: K,
}

impl<R: Room, Sides: Room, K: AsRef<[CommandKind]>> CommandLog<R, Sides, K> {
    /// # Safety
    ///
    /// Only queues of these kinds will write to it, and none has a larger alignment than the shape.
    #[cfg(feature = "alloc")]
    pub(crate) unsafe fn new(shape: LogShape, kinds: K) -> Self {
        // SAFETY: `write` makes a whole log, and asks the same as this function does.
        unsafe { crate::util::by_value(|this| Self::write(this, shape, kinds)) }
    }

    /// Makes an empty log in place.
    ///
    /// # Safety
    ///
    /// `this` is valid for writes. Only queues of these kinds will write to the log, and none has a
    /// larger alignment than the shape.
    #[inline]
    pub(crate) unsafe fn write(this: *mut Self, shape: LogShape, kinds: K) {
        // SAFETY: Each field is written once, before the log is borrowed.
        unsafe {
            RecordBuffer::write(
                &raw mut (*this).main,
                shape.bytes.saturating_add(shape.spare_bytes),
                shape.alignment,
                shape.batches(),
            );
            (*this).main.set_promised(shape.bytes);
            Buffer::write(&raw mut (*this).sides, shape.sides, ());
            (&raw mut (*this).kinds).write(kinds);
            if const { !matches!(Sides::INLINE, Some(0)) } && shape.sides > 0 {
                (*this).provide_sides(shape);
            }
        }
    }

    /// Makes sure that there are as many side logs as the shape needs, each with room.
    pub(crate) fn provide_sides(&mut self, shape: LogShape) {
        while self.sides.len() < shape.sides {
            self.sides.push(RecordBuffer::new(self.main.sizes().alignment(), 1));
        }
        for side in self.sides.iter_mut().map(RecordBuffer::head) {
            side.promise(shape.side_bytes);
            side.promised = 0;
        }
    }

    /// The main log, or a side log.
    ///
    /// # Safety
    ///
    /// `this` is valid, `side` exists, and no other thread is using that log.
    #[inline(always)]
    pub(crate) unsafe fn head_for_writer(this: *mut Self, side: Option<usize>) -> *mut RecordHead {
        // SAFETY: The caller vouches for `this` and `side`. Only raw pointers lead to the log, so
        // the other logs, and other pointers to this one, stay usable.
        unsafe {
            RecordBuffer::raw_head(match side {
                None => &raw mut (*this).main,
                Some(side) => Buffer::raw_data(&raw mut (*this).sides).add(side),
            })
        }
    }

    /// Moves a side log's commands to the end of the main one.
    #[cfg(feature = "parallel")]
    pub(crate) fn join(&mut self, side: usize) {
        let (main, side) = (self.main.head(), self.sides[side].head());
        main.widen(core::mem::take(&mut side.grown));
        // SAFETY: These are whole records of the same kinds, and the side log then forgets them.
        unsafe { main.append(side.first(), side.len()) };
        side.rewind();
        side.promised = 0;
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.main.sizes().used() == 0
    }

    pub(crate) fn waiting(&self) -> Records<'_> {
        // SAFETY: The buffer holds whole records of the log's kinds, and is borrowed.
        unsafe { Records::new(self.main.waiting(), self.kinds.as_ref(), self.alignment()) }
    }

    /// The bytes of the waiting records.
    #[cfg(feature = "alloc")]
    pub(crate) fn bytes(&self) -> *const [u8] {
        self.main.waiting()
    }

    #[inline(always)]
    fn alignment(&self) -> usize {
        self.main.sizes().alignment()
    }

    /// Whether a flush has run handlers, and none has run the managers since.
    #[inline(always)]
    pub(crate) fn managers_are_due(&self) -> bool {
        self.main.sizes().managers_are_due
    }

    #[inline(always)]
    pub(crate) fn set_managers_due(&mut self, are_due: bool) {
        self.main.head().managers_are_due = are_due;
    }

    /// Begins to run the commands that wait now. Handlers push behind them.
    #[inline(always)]
    pub(crate) fn begin_batch(&mut self) {
        let buffer = self.main.head();
        buffer.stop = buffer.used();
    }

    /// What is left of the batch that has begun.
    ///
    /// # Safety
    ///
    /// `this` stays valid for as long as the result lives, and only command writers use it meanwhile.
    #[inline(always)]
    pub(crate) unsafe fn batch(this: *mut Self) -> Batch {
        // SAFETY: `this` is valid, and both offsets are within its memory.
        unsafe {
            let head = RecordBuffer::raw_head(&raw mut (*this).main);
            let start = (*head).start();
            Batch { head, start, next: start.add((*head).read), stop: start.add((*head).stop) }
        }
    }

    /// The tag of the batch's next command, which its handler then takes.
    ///
    /// # Safety
    ///
    /// `this` is valid, a batch has begun, and no system is running.
    #[cfg(feature = "dynamic")]
    #[inline(always)]
    pub(crate) unsafe fn next_tag(this: *mut Self) -> Option<Tag> {
        // SAFETY: The batch has a record left, which begins with its tag.
        unsafe {
            let RecordHead { read, stop, .. } = *(*this).main.sizes();
            if read >= stop {
                None
            } else {
                Some(Tag(*RecordBuffer::advance(&raw mut (*this).main, 0)))
            }
        }
    }

    /// Takes the batch's next command, whose record has `size` bytes.
    ///
    /// # Safety
    ///
    /// `next_tag` has just given the tag of `C`.
    #[cfg(feature = "dynamic")]
    #[inline(always)]
    pub(crate) unsafe fn take<C>(this: *mut Self, size: usize) -> C {
        // SAFETY: The record holds a `C`, which the log then no longer counts.
        unsafe {
            RecordBuffer::advance(&raw mut (*this).main, size)
                .add(align_of::<C>())
                .cast::<C>()
                .read()
        }
    }

    /// Ends a batch whose handlers can push no commands.
    #[inline(always)]
    pub(crate) fn end_last_batch(&mut self) {
        self.main.head().rewind();
    }

    /// Ends a batch, and tells whether its handlers have pushed commands.
    #[inline(always)]
    pub(crate) fn end_batch(&mut self) -> bool {
        let buffer = self.main.head();
        if buffer.len() == 0 {
            buffer.rewind();
            return false;
        }
        buffer.compact();
        true
    }

    /// Drops all the commands. A panic in a parallel pass can have left some in the side logs.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.clear_sides();
        drop_all(self.main.head(), self.kinds.as_ref());
    }

    #[inline]
    fn clear_sides(&mut self) {
        for side in self.sides.iter_mut().map(RecordBuffer::head) {
            (side.promised, side.grown) = (0, 0);
            drop_all(side, self.kinds.as_ref());
        }
    }

    /// An empty log that has as much room.
    pub(crate) fn alike(&self) -> Self
    where
        K: Clone,
    {
        let mut sides = Buffer::with_capacity(self.sides.len());
        self.sides.iter().for_each(|side| sides.push(side.alike()));
        Self { main: self.main.alike(), sides, kinds: self.kinds.clone() }
    }

    /// Replaces the commands with clones of those of `source`. Without `cloners` it copies bytes.
    ///
    /// # Safety
    ///
    /// Both logs have the same kinds and alignment. There is a cloner for each kind, or else every
    /// kind is `Copy`.
    #[inline]
    pub(crate) unsafe fn copy_from(&mut self, source: &Self, cloners: Option<&[CommandCloner]>) {
        self.clear_sides();
        let bytes = source.main.waiting();
        let buffer = self.main.head();
        buffer.promise(source.main.sizes().promised);
        (buffer.submitted, buffer.managers_are_due) =
            (source.main.sizes().submitted.clone(), false);
        let Some(cloners) = cloners else {
            buffer.rewind();
            // Most logs are empty between frames.
            if !bytes.is_empty() {
                // SAFETY: These are whole records of the same kinds, and the commands are `Copy`.
                unsafe { buffer.append(bytes.cast(), bytes.len()) };
            }
            return;
        };
        if buffer.len() > 0 || !bytes.is_empty() {
            // SAFETY: There is a cloner for each kind of both.
            unsafe { clone_records(buffer, source.waiting(), self.kinds.as_ref(), cloners) }
        } else {
            buffer.rewind();
        }
    }
}

impl<R: Room, Sides: Room, K: AsRef<[CommandKind]>> Drop for CommandLog<R, Sides, K> {
    #[inline]
    fn drop(&mut self) {
        /// Drops the main log's commands even if one of a side log panics.
        struct Again<'a, R: Room, Sides: Room, K: AsRef<[CommandKind]>>(
            &'a mut CommandLog<R, Sides, K>,
        );

        impl<R: Room, Sides: Room, K: AsRef<[CommandKind]>> Drop for Again<'_, R, Sides, K> {
            #[inline]
            fn drop(&mut self) {
                self.0.clear();
            }
        }

        Again(self).0.clear_sides();
    }
}

/// Drops the commands in a buffer, which belongs to a log with these kinds.
#[inline]
fn drop_all(buffer: &mut RecordHead, kinds: &[CommandKind]) {
    let bytes = core::ptr::slice_from_raw_parts(buffer.first(), buffer.len());
    buffer.rewind();
    // SAFETY: The buffer owned these records, and no longer counts them.
    unsafe { Records::new(bytes, kinds, buffer.alignment()).drop_commands() }
}

/// Commands that own memory reuse it, as far as the two logs have the same types in the same order.
///
/// # Safety
///
/// The buffer and `theirs` have these kinds, and there is a cloner for each.
unsafe fn clone_records(
    buffer: &mut RecordHead,
    theirs: Records<'_>,
    kinds: &[CommandKind],
    cloners: &[CommandCloner],
) {
    buffer.compact();
    let (mut theirs, mut next) = (theirs.peekable(), buffer.first());
    // SAFETY: `next` is where one of the buffer's records begins, or its end. A record is counted
    // only once it is whole, and no longer when it is dropped.
    unsafe {
        while let Some(record) =
            theirs.next_if(|record| next != buffer.end && *next == record.tag.0)
        {
            let clone_from = cloners[usize::from(record.tag.0)].clone_from;
            clone_from(next.add(record.offset), record.command());
            next = next.add(record.size);
        }
        let rest = core::ptr::slice_from_raw_parts(next, buffer.end.addr() - next.addr());
        buffer.end = next;
        Records::new(rest, kinds, buffer.alignment()).drop_commands();
        for record in theirs {
            assert!(buffer.has_room(record.size));
            (cloners[usize::from(record.tag.0)].clone)(
                buffer.end.add(record.offset),
                record.command(),
            );
            buffer.end.write(record.tag.0);
            buffer.end = buffer.end.add(record.size);
        }
    }
}
