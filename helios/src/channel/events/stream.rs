//! Streams: one log that writers append to, and a cursor for each reader.
//!
//! The end of a frame drops what every reader has had. Until then the log holds up to twice the
//! slowest frame's pushes that wait for some reader, and once more for the frame itself.
#![allow(unsafe_code)]

use super::waiting::Span;
use super::{Buffer, Events, Full, Layout, Progress, Readers, Rooms, Vacancy};
use crate::channel::{Cursors, Ending};

impl<E, R: Rooms> Events<E, R> {
    /// # Safety
    ///
    /// `this` is a valid stream, and has no writer.
    #[inline]
    pub(super) unsafe fn show_cursors_to_writer(this: *mut Self) {
        // SAFETY: A stream has its parts, and only a writer uses the progress.
        unsafe {
            (*(&raw mut (*this).progress).cast::<Progress>()).cursors =
                Buffer::raw_data(&raw mut (*Self::raw_readers(this)).cursors);
        }
    }

    /// All of the stream's events, found without borrowing anything that a writer changes.
    ///
    /// # Safety
    ///
    /// `this` is valid for `'a`, and has this layout. Any writer belongs to the same system and has
    /// pushed nothing yet. No other thread uses a staged stream.
    #[inline]
    pub(super) unsafe fn raw_log<'a>(this: *mut Self, layout: Layout) -> &'a [E] {
        // SAFETY: A writer only adds events beyond these, and moves them only in a staged stream's
        // pending buffer, which is empty once unstaged.
        unsafe {
            if let Layout::StagedLog = layout {
                Self::unstage(this);
                return &(*this).visible;
            }
            Buffer::raw_values(&raw mut (*this).pending)
        }
    }

    /// Moves a staged stream's pending events to where its readers see them.
    ///
    /// # Safety
    ///
    /// `this` is valid. If a staged stream has pending events, it has no reader or writer.
    #[inline]
    pub(super) unsafe fn unstage(this: *mut Self) {
        // SAFETY: The first parameter of each system finds no other, and leaves nothing pending.
        unsafe {
            if (*this).progress.is_staged() && (*this).pending.head.len > 0 {
                (*this).move_pending_to_log();
            }
        }
    }

    #[inline]
    pub(super) fn limit_stream(&mut self) {
        let (capacity, waits) = (self.capacity(), self.progress.shape.waits);
        self.progress.limit_stream(capacity, self.pending.capacity(), waits);
    }

    #[cold]
    fn move_pending_to_log(&mut self) {
        self.visible.reserve(self.room());
        self.visible.append(&mut self.pending);
        self.progress.staged = self.visible.len();
        self.limit_stream();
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
        if self.progress.is_staged() { &self.visible } else { &self.pending }
    }

    #[inline]
    pub(super) fn skip(&mut self, Cursors { start, end }: Cursors, to: usize) {
        for cursor in &mut self.readers.cursors[start..end] {
            cursor.position = cursor.position.max(to);
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_frame(&mut self, Ending { external, is_staged, waits, cursors }: Ending) {
        if is_staged {
            self.settle();
        }
        let len = if is_staged { self.visible.len() } else { self.pending.len() };
        self.observe(self.progress.count.since_start(len));
        let Readers { cursors: all_cursors, view, batch, .. } = &mut *self.readers;
        let cursors = &mut all_cursors[..cursors];
        // Drops the events that every reader has had, and that the host does not see.
        let all_read = cursors.iter().map(|cursor| cursor.position).min().unwrap_or(len);
        let mut count = all_read;
        if external {
            count = count.min(batch.start);
            *view = Span { start: batch.start - count, end: len - count };
            batch.start = len - count;
        }
        for cursor in cursors {
            cursor.position -= count;
        }
        let (capacity, progress) = (self.capacity(), &mut *self.progress);
        (progress.count.start, progress.all_read) = (len - count, all_read - count);
        progress.staged = if is_staged { len - count } else { 0 };
        progress.limit_stream(capacity, self.pending.capacity(), waits);
        if is_staged {
            self.visible.discard_front(count);
        } else {
            self.pending.discard_front(count);
        }
    }

    /// Adds to what the host sees, unless what it has sent lies in between.
    pub(super) fn show_host(&mut self) {
        self.settle();
        let start = if self.readers.view.end == self.readers.batch.start {
            self.readers.view.start
        } else {
            self.readers.batch.start
        };
        self.readers.view = Span { start, end: self.total() };
        self.readers.batch.start = self.readers.view.end;
    }

    pub(super) fn send_to_stream(&mut self, event: E) -> Result<(), Full<E>> {
        // SAFETY: The channel is a stream, and is borrowed exclusively.
        unsafe { Self::writer(self, Vacancy::Unknown) }.try_push(event)?;
        self.readers.batch.start = self.total();
        Ok(())
    }
}
