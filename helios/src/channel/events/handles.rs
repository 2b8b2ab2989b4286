//! Makes a channel's writers and readers. They come from raw pointers, since a system can have both.
#![allow(unsafe_code)]

use super::{Buffer, Events, Layout, Progress, Rooms, absent};
use crate::blueprint::CursorId;
use crate::channel::{EventReader, EventWriter};

/// Which of a channel's events one reader is shown.
#[derive(Clone, Copy)]
pub(crate) enum Selection {
    Everything,
    View,
    /// Those after its own cursor, which then moves on.
    Since(CursorId),
    /// The same, up to the end of a stream with this layout.
    Unread(CursorId, Layout),
}

/// What the plan knows of a channel as one of its writers is made.
#[derive(Clone, Copy)]
pub(crate) enum Vacancy {
    Unknown,
    /// It is a stream that is not staged, and has room for this many more.
    Exactly(usize),
}

impl<E, R: Rooms> Events<E, R> {
    /// # Safety
    ///
    /// For `'a`, the channel has no other writer, and is otherwise only read; a stream only by the
    /// same system, and a single buffer not at all. `vacancy` is true of the channel.
    #[inline(always)]
    pub(crate) unsafe fn writer<'a>(this: *mut Self, vacancy: Vacancy) -> EventWriter<'a, E> {
        // SAFETY: No other writer lives, and a limit never exceeds the pending buffer's capacity.
        unsafe {
            let progress: *mut Progress = (&raw mut (*this).progress).cast();
            if const { Self::HAS_PARTS } {
                match vacancy {
                    Vacancy::Unknown if (*progress).shape.is_stream() => {
                        Self::unstage(this);
                        Self::show_cursors_to_writer(this);
                    }
                    Vacancy::Exactly(_) => Self::show_cursors_to_writer(this),
                    Vacancy::Unknown => {}
                }
                (*this).pending.head.extra.progress = core::ptr::NonNull::new(progress);
            }
            let head = Buffer::head_for_writer(&raw mut (*this).pending);
            let len = (*head).len;
            match vacancy {
                Vacancy::Unknown if const { Self::HAS_PARTS } => {
                    EventWriter::new(head, len, (*progress).limit)
                }
                Vacancy::Unknown => EventWriter::new(head, len, (*head).extra.budget.capacity),
                Vacancy::Exactly(count) => {
                    debug_assert!(len + count == (*progress).limit);
                    // Tested, so that memory is safe whatever the analysis says of a stream's flow.
                    assert!(len + count <= (*head).block.capacity);
                    EventWriter::new(head, len, len + count)
                }
            }
        }
    }

    /// The writer of a channel whose events neither wait nor grow. `is_empty` says that none is pending.
    ///
    /// # Safety
    ///
    /// As for [`writer`](Self::writer), and `limit` is the channel's capacity.
    #[inline(always)]
    pub(crate) unsafe fn limited_writer<'a>(
        this: *mut Self,
        limit: usize,
        is_empty: bool,
    ) -> EventWriter<'a, E> {
        // SAFETY: No other writer lives. Such a channel's head never points to its progress.
        unsafe {
            let head = Buffer::head_for_writer(&raw mut (*this).pending);
            debug_assert!(!is_empty || (*head).len == 0);
            EventWriter::new(head, if is_empty { 0 } else { (*head).len }, limit)
        }
    }

    /// # Safety
    ///
    /// As for [`reader`](Self::reader), with [`Selection::Everything`].
    #[inline(always)]
    pub(crate) unsafe fn visible_reader<'a>(this: *mut Self) -> EventReader<'a, E> {
        // SAFETY: A writer never touches the visible buffer.
        EventReader::new(unsafe { Buffer::raw_values(&raw mut (*this).visible) })
    }

    /// # Safety
    ///
    /// For `'a`, only readers use the channel.
    #[inline(always)]
    pub(crate) unsafe fn pending_reader<'a>(this: *mut Self) -> EventReader<'a, E> {
        // SAFETY: The channel has no writer.
        EventReader::new(unsafe { Buffer::raw_values(&raw mut (*this).pending) })
    }

    /// # Safety
    ///
    /// For `'a`, only readers and a writer use the channel. The
    /// selection is for the channel's shape, and a cursor is this reader's alone. No other thread
    /// uses a staged stream.
    #[inline(always)]
    pub(crate) unsafe fn reader<'a>(this: *mut Self, selection: Selection) -> EventReader<'a, E> {
        // SAFETY: A writer never touches the events that are there.
        unsafe {
            EventReader::new(match selection {
                Selection::Everything => Buffer::raw_values(&raw mut (*this).visible),
                _ if const { Self::HAS_PARTS } => Self::select(this, selection),
                _ => absent(),
            })
        }
    }

    /// # Safety
    ///
    /// As for [`reader`](Self::reader).
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn select<'a>(this: *mut Self, selection: Selection) -> &'a [E] {
        // SAFETY: Other readers may be moving their own cursors, so this one is reached without
        // borrowing them.
        unsafe {
            if let Selection::Unread(cursor, layout) = selection {
                let log = Self::raw_log(this, layout);
                return log
                    .get(Self::position(this, cursor).replace(log.len())..)
                    .unwrap_or_default();
            }
            let mut span = (*Self::raw_readers(this)).view;
            if let Selection::Since(cursor) = selection {
                span.start = Self::position(this, cursor).replace(span.end);
            }
            span.of(&(*this).visible)
        }
    }

    /// # Safety
    ///
    /// `this` is valid, and has the cursor.
    #[inline]
    unsafe fn position(this: *mut Self, CursorId(cursor): CursorId) -> *mut usize {
        // SAFETY: The cursor is within its buffer.
        unsafe {
            let cursors = Buffer::raw_data(&raw mut (*Self::raw_readers(this)).cursors);
            &raw mut (*cursors.add(cursor)).position
        }
    }
}
