//! Makes the writers and readers of a channel.
//!
//! One system can have both, and a writer holds `&mut` of the pending buffer's head. So everything
//! here goes through raw pointers, and nothing touches that head once the writer has been made.
#![allow(unsafe_code)]

use core::ptr::{self, NonNull};

use super::Events;
use super::cursor::Span;
use super::reader::EventReader;
use super::writer::EventWriter;
use crate::blueprint::CursorId;
use crate::channel::buffer::Buffer;
use crate::channel::room::{Rooms, untracked};
use crate::channel::shape::Shape;

/// The cursor that one reader has to itself.
#[derive(Clone, Copy)]
pub(crate) struct OwnCursor {
    pub(crate) id: CursorId,
    /// An earlier parameter of the same system is the event's writer.
    pub(crate) follows_writer: bool,
}

/// Which of a channel's events one reader is shown.
#[derive(Clone, Copy)]
pub(crate) enum Selection {
    /// The whole visible buffer.
    Visible,
    /// The span that the last action has put on show.
    Shown,
    /// The events from this cursor to the end of that span. The cursor then moves there.
    ShownSince(CursorId),
    /// The events from this cursor to the end of a stream. The cursor then moves there.
    Unread(CursorId, LogAccess),
}

/// How a reader finds the events of a stream.
#[derive(Clone, Copy)]
pub(crate) enum LogAccess {
    /// They are all in the pending buffer.
    InPlace,
    /// They are in the visible buffer, once the pending ones have been moved there.
    Gathered,
    /// The writer of the same system has noted where they are, and now has the head to itself.
    NotedByWriter,
}

impl LogAccess {
    #[inline(always)]
    const fn without_writer(shape: &Shape) -> Self {
        if shape.has_one_buffer { Self::InPlace } else { Self::Gathered }
    }
}

impl Selection {
    /// What a reader of a channel with this shape is shown.
    #[inline(always)]
    pub(crate) const fn new(shape: &Shape, own: Option<OwnCursor>) -> Self {
        match own {
            None if shape.is_batched() => Self::Visible,
            None => Self::Shown,
            Some(own) if !shape.is_stream() => Self::ShownSince(own.id),
            Some(own) if shape.is_read_by_writer && own.follows_writer => {
                Self::Unread(own.id, LogAccess::NotedByWriter)
            }
            Some(own) => Self::Unread(own.id, LogAccess::without_writer(shape)),
        }
    }
}

impl<E, R: Rooms> Events<E, R> {
    /// A writer for a channel of any shape.
    ///
    /// # Safety
    ///
    /// For `'a`, the channel is valid, has no other writer, and takes no action. A stream is read
    /// only by the same system, and batches that have one buffer are not read at all.
    #[inline(always)]
    pub(crate) unsafe fn writer<'a>(this: *mut Self) -> EventWriter<'a, E> {
        // SAFETY:
        // - No other writer lives, and only a writer uses the `PushLimit`.
        // - Neither the capacity nor `max_len` ever exceeds the pending buffer.
        unsafe {
            if const { !R::TRACKS } {
                return Self::writer_up_to(this, (*this).pending.head.extra.budget.capacity, false);
            }
            let limit = &raw mut (*Self::raw_tracking(this)).limit;
            if (*limit).shape.is_stream() {
                Self::prepare_stream(this);
            }
            (*this).pending.head.extra.limit = NonNull::new(limit);
            Self::writer_up_to(this, (*limit).max_len, false)
        }
    }

    /// A writer that fills the pending buffer up to `max_len`. Where that and `is_empty` are
    /// constants, the optimiser can drop the test of each push.
    ///
    /// # Safety
    ///
    /// As for [`writer`](Self::writer). Either that function is the caller, or the channel has
    /// batches and cannot grow. `max_len` is its limit, and it has no pending event if `is_empty`.
    #[inline(always)]
    pub(crate) unsafe fn writer_up_to<'a>(
        this: *mut Self,
        max_len: usize,
        is_empty: bool,
    ) -> EventWriter<'a, E> {
        // SAFETY: No other writer lives, and the limit is within the buffer.
        unsafe {
            let head = Buffer::head_for_writer(&raw mut (*this).pending);
            debug_assert!(!is_empty || (*head).len == 0);
            EventWriter::new(head, if is_empty { 0 } else { (*head).len }, max_len)
        }
    }

    /// The writer of a stream that is known to have room for just `count` more events, which lets
    /// the optimiser drop the test of each push.
    ///
    /// # Safety
    ///
    /// As for [`writer`](Self::writer). The stream does not wait or grow, and its writer does not
    /// read it.
    #[inline(always)]
    pub(crate) unsafe fn writer_with_room<'a>(this: *mut Self, count: usize) -> EventWriter<'a, E> {
        if const { !R::TRACKS } {
            untracked();
        }
        // SAFETY: No other writer lives, and the limit is tested to be within the buffer.
        unsafe {
            let limit = &raw mut (*Self::raw_tracking(this)).limit;
            let head = Buffer::head_for_writer(&raw mut (*this).pending);
            (*head).extra.limit = NonNull::new(limit);
            let len = (*head).len;
            debug_assert!(len + count == (*limit).max_len);
            // Memory must be safe even if the analysis were wrong about the flow of events.
            assert!(len + count <= (*head).block.capacity);
            EventWriter::new(head, len, len + count)
        }
    }

    /// Notes what a stream's writer needs of the readers, and what its own readers need of it.
    ///
    /// # Safety
    ///
    /// `this` is a valid stream. It has no writer, and only the writer's system is reading it.
    #[inline]
    unsafe fn prepare_stream(this: *mut Self) {
        // SAFETY: A stream is tracked. The readers that are made already keep only their slices.
        unsafe {
            let tracking = Self::raw_tracking(this);
            if (*tracking).limit.shape.is_read_by_writer {
                let log = Self::raw_log(this, LogAccess::without_writer(&(*tracking).limit.shape));
                (*tracking).limit.log = log.as_ptr().cast();
                (*tracking).shown = Span { start: 0, end: log.len() };
            }
            (*tracking).limit.cursors = Buffer::raw_data(&raw mut (*tracking).cursors);
        }
    }

    /// All the events of a stream.
    ///
    /// # Safety
    ///
    /// `this` is a valid stream for `'a`, and `access` suits it. Any writer belongs to the caller's
    /// system, and has pushed nothing. No other thread uses a stream that has two buffers.
    #[inline]
    unsafe fn raw_log<'a>(this: *mut Self, access: LogAccess) -> &'a [E] {
        // SAFETY:
        // - A writer adds events only beyond these. It moves them only as it grows, and a stream
        //   that can grow under its writer's reader has them in the other buffer.
        // - Only the first parameter of a system can find events pending, so `gather` borrows a
        //   channel that has no reader or writer.
        unsafe {
            match access {
                LogAccess::InPlace => Buffer::raw_values(&raw mut (*this).pending),
                LogAccess::Gathered => {
                    if (*this).pending.head.len > 0 {
                        (*this).gather();
                    }
                    Buffer::raw_values(&raw mut (*this).visible)
                }
                LogAccess::NotedByWriter => {
                    let tracking = Self::raw_tracking(this);
                    &*ptr::slice_from_raw_parts((*tracking).limit.log.cast(), (*tracking).shown.end)
                }
            }
        }
    }

    /// A reader of the whole visible buffer. It is less to compile than [`reader`](Self::reader).
    ///
    /// # Safety
    ///
    /// For `'a`, the channel is valid, and only readers and a writer use it.
    #[inline(always)]
    pub(crate) unsafe fn visible_reader<'a>(this: *mut Self) -> EventReader<'a, E> {
        // SAFETY: A writer never touches the visible buffer.
        EventReader::new(unsafe { Buffer::raw_values(&raw mut (*this).visible) })
    }

    /// A reader of batches that have one buffer.
    ///
    /// # Safety
    ///
    /// For `'a`, the channel is valid, and only readers use it.
    #[inline(always)]
    pub(crate) unsafe fn pending_reader<'a>(this: *mut Self) -> EventReader<'a, E> {
        // SAFETY: The channel has no writer.
        EventReader::new(unsafe { Buffer::raw_values(&raw mut (*this).pending) })
    }

    /// # Safety
    ///
    /// For `'a`, the channel is valid, and only readers and a writer use it. The selection was made
    /// for the channel's shape and for this parameter. No other thread is writing a stream, or
    /// using one that has two buffers.
    #[inline(always)]
    pub(crate) unsafe fn reader<'a>(this: *mut Self, selection: Selection) -> EventReader<'a, E> {
        // SAFETY: Both functions ask no more than this one does.
        unsafe {
            match selection {
                Selection::Visible => Self::visible_reader(this),
                _ if const { R::TRACKS } => EventReader::new(Self::select(this, selection)),
                _ => untracked(),
            }
        }
    }

    /// # Safety
    ///
    /// As for [`reader`](Self::reader), and `R::TRACKS` holds.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn select<'a>(this: *mut Self, selection: Selection) -> &'a [E] {
        // SAFETY:
        // - The selection's cursor exists, and is this reader's alone.
        // - Readers on other threads may be moving theirs, so the cursors are not borrowed.
        // - Only actions change the visible buffer and what is shown of it.
        unsafe {
            let tracking = Self::raw_tracking(this);
            let advance = |CursorId(cursor), to| {
                let cursors = Buffer::raw_data(&raw mut (*tracking).cursors);
                (&raw mut (*cursors.add(cursor)).position).replace(to)
            };
            if let Selection::Unread(cursor, access) = selection {
                let log = Self::raw_log(this, access);
                return log.get(advance(cursor, log.len())..).unwrap_or_default();
            }
            let mut span = (*tracking).shown;
            if let Selection::ShownSince(cursor) = selection {
                span.start = advance(cursor, span.end);
            }
            span.of(&(*this).visible)
        }
    }
}
