//! Streams: one log that writers append to, and a cursor for each reader.
//!
//! The end of a frame drops what every reader has had. Until then the log holds up to twice the
//! slowest frame's pushes that wait for some reader, and once more for the frame itself.
#![allow(unsafe_code)]

use core::ptr::{self, NonNull};

use super::waiting::Span;
use super::{Buffer, Cursor, Events, Full, Rooms, WhenFull};
use crate::channel::Cursors;

impl<E, R: Rooms> Events<E, R> {
    /// # Safety
    ///
    /// `this` is valid, and has no writer. No other thread uses it.
    #[inline]
    pub(super) unsafe fn prepare_stream_writer(this: *mut Self) {
        // SAFETY: No writer lives, and the address of a cursor is not null.
        unsafe {
            Self::unstage(this);
            let cursors = NonNull::new_unchecked(Buffer::raw_data(&raw mut (*this).cursors));
            let inlet = &mut (*this).inlet;
            inlet.cursors = cursors;
        }
    }

    /// All of the stream's events, found without borrowing anything that a writer changes.
    ///
    /// # Safety
    ///
    /// `this` is valid for `'a`. Any writer belongs to the same system and has pushed nothing yet.
    /// No other thread uses a staged stream.
    #[inline]
    pub(super) unsafe fn raw_log<'a>(this: *mut Self) -> &'a [E] {
        // SAFETY: A writer only adds events beyond these, and moves them only in a staged stream's
        // pending buffer, which is empty once unstaged.
        unsafe {
            if (*this).inlet.is_staged() {
                Self::unstage(this);
                return &(*this).visible;
            }
            let pending = &raw mut (*this).pending;
            &*ptr::slice_from_raw_parts(Buffer::raw_data(pending), Buffer::raw_len(pending))
        }
    }

    /// Moves a staged stream's pending events to where its readers see them.
    ///
    /// # Safety
    ///
    /// `this` is valid. If a staged stream has pending events, it has no reader or writer.
    #[inline]
    unsafe fn unstage(this: *mut Self) {
        // SAFETY: The first parameter of each system finds no other, and leaves nothing pending.
        unsafe {
            if (*this).inlet.is_staged() && Buffer::raw_len(&raw mut (*this).pending) > 0 {
                (*this).move_pending_to_log();
            }
        }
    }

    #[cold]
    fn move_pending_to_log(&mut self) {
        self.visible.reserve(self.room());
        self.visible.append(&mut self.pending);
        self.inlet.staged = self.visible.len();
        self.inlet.limit_stream(self.pending.capacity());
    }

    /// Gathers the events in one buffer.
    #[inline]
    pub(super) fn settle(&mut self) {
        // SAFETY: The channel is borrowed exclusively, so it has no reader or writer.
        unsafe { Self::unstage(self) }
    }

    /// The events, but for any that are still staged.
    #[inline]
    pub(super) fn log(&self) -> &[E] {
        if self.inlet.is_staged() { &self.visible } else { &self.pending }
    }

    #[inline]
    pub(super) fn skip(&mut self, Cursors { start, end }: Cursors, to: usize) {
        for cursor in &mut self.cursors[start..end] {
            cursor.position = cursor.position.max(to);
        }
    }

    #[inline]
    pub(super) fn end_frame(&mut self, external: bool) {
        self.settle();
        let len = self.total();
        self.inlet.budget.observe(self.inlet.count.since_start(len));
        self.inlet.count.start = len;
        if external {
            self.view = Span { start: self.batch.start, end: len };
            self.batch.start = len;
        }
        // Drops the events that every reader has had, and that the host does not see.
        let all_read = Cursor::last_of(&self.cursors).map_or(len, |last| last.position);
        let mut count = all_read;
        if external {
            count = count.min(self.view.start);
            self.view = Span { start: self.view.start - count, end: self.view.end - count };
            self.batch.start -= count;
        }
        self.cursors.iter_mut().for_each(|cursor| cursor.position -= count);
        self.inlet.count.start -= count;
        self.inlet.all_read = all_read - count;
        if self.inlet.is_staged() {
            self.inlet.staged -= count;
            self.visible.discard_front(count);
        } else {
            self.pending.discard_front(count);
        }
        self.inlet.limit_stream(self.pending.capacity());
    }

    /// Adds to what the host sees, unless what it has sent lies in between.
    pub(super) fn show_host(&mut self) {
        self.settle();
        let start =
            if self.view.end == self.batch.start { self.view.start } else { self.batch.start };
        self.view = Span { start, end: self.total() };
        self.batch.start = self.view.end;
    }

    pub(super) fn send_to_stream(&mut self, event: E) -> Result<(), Full<E>> {
        // SAFETY: The channel is a stream, and is borrowed exclusively.
        unsafe { Self::writer(self, WhenFull::LookAgain) }.try_push(event)?;
        self.batch.start = self.total();
        Ok(())
    }
}
