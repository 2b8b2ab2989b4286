//! The events of one type: those being pushed, and those on show.
#![allow(unsafe_code)]

#[cfg(feature = "save")]
mod contents;
mod handles;
mod host;
#[cfg(feature = "dynamic")]
mod reshape;
mod stream;
mod waiting;

#[cfg(feature = "save")]
pub(crate) use contents::{Mould, Outline};
pub(crate) use handles::{Selection, Vacancy};
#[cfg(feature = "dynamic")]
pub(crate) use reshape::Reshape;

use super::budget::Budget;
use super::buffer::{Buffer, Written};
use super::cursor::{Cursor, Waiter};
use super::inlet::Inlet;
use super::optional::{Optional, absent};
use super::progress::Progress;
use super::room::{Heap, Room, Rooms};
use super::{Action, Full, Layout, Shape};
use crate::blueprint::Overflow;
use waiting::Span;

/// Writers touch only `pending` and `progress`, and readers only the rest, so a system can have both.
pub struct Events<E, R: Rooms = Heap> {
    pending: Written<E, R::Pending, Inlet>,
    progress: R::Part<Progress>,
    visible: Buffer<E, R::Visible>,
    readers: R::Part<Readers<R::Cursors>>,
}

/// What matters only where events wait; see `waiting` and `stream`.
struct Readers<R: Room> {
    cursors: Buffer<Cursor, R>,
    /// The part of `visible` that readers see now. For a stream, the part that the host sees.
    view: Span,
    /// The part that belongs to this frame. For a stream, `start` is where its systems began.
    batch: Span,
    /// For a frame event, how many every reader has had. For a stream, its length as a pass began.
    passed: usize,
}

impl<E, R: Rooms> Events<E, R> {
    /// Whether `progress` and `readers` are there. A test of it also keeps the code that uses them
    /// from being compiled for every event.
    const HAS_PARTS: bool = <R::Part<Progress>>::IS_PRESENT;

    /// A channel that has no readers of its own.
    #[cfg(feature = "alloc")]
    pub(crate) fn plain(name: &'static str, capacity: usize, overflow: Overflow) -> Self {
        let shape = Shape::plain(capacity);
        // SAFETY: `write` makes a whole channel.
        unsafe { crate::util::by_value(|this| Self::write(this, name, shape, overflow, &[])) }
    }

    /// Makes a channel in place. `waiters` has one for each of the shape's cursors.
    ///
    /// # Safety
    ///
    /// `this` is valid for writes.
    #[inline]
    pub(crate) unsafe fn write(
        this: *mut Self,
        name: &'static str,
        shape: Shape,
        overflow: Overflow,
        waiters: &[Waiter],
    ) {
        if const { <R::Pending>::INLINE.is_some() } {
            assert!(!matches!(overflow, Overflow::Grow), "an inline buffer cannot grow");
        }
        let budget = Budget::new(name, shape.capacity, overflow);
        let inlet = Inlet { budget, origin: core::ptr::null_mut(), progress: None };
        // SAFETY: Each field is written once, but for the parts that are absent and have no size.
        unsafe {
            Buffer::write(&raw mut (*this).pending, shape.pending(), inlet);
            Buffer::write(&raw mut (*this).visible, shape.visible(), ());
            if const { Self::HAS_PARTS } {
                assert!(waiters.len() == shape.cursors);
                (&raw mut (*this).progress).cast::<Progress>().write(Progress::new(shape));
                Self::raw_readers(this).write(Readers::new(waiters));
            } else if shape.has_progress() {
                absent();
            }
        }
    }

    /// # Safety
    ///
    /// `this` is valid, and has its parts.
    #[inline(always)]
    unsafe fn raw_readers(this: *mut Self) -> *mut Readers<R::Cursors> {
        // SAFETY: `this` is valid, and no reference to it is made.
        unsafe { (&raw mut (*this).readers).cast() }
    }

    /// Carries out one of the analysis's actions.
    ///
    /// # Safety
    ///
    /// The action comes from a plan that gives the channel its present shape and overflow policy.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn perform(&mut self, action: Action) {
        match action {
            Action::Swap { discards, grows } => {
                if discards {
                    self.visible.clear();
                }
                self.observe(self.pending.len());
                if grows {
                    self.visible.take_over_grown(&mut self.pending);
                } else {
                    // SAFETY: A channel that neither grows nor waits has two buffers of one size.
                    unsafe { self.visible.take_over(&mut self.pending) };
                }
            }
            Action::Discard => self.visible.clear(),
            Action::ClearPending => self.clear_pending(),
            Action::Clear => {
                self.visible.clear();
                self.clear_pending();
            }
            _ if const { Self::HAS_PARTS } => self.perform_with_parts(action),
            _ => absent(),
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn perform_with_parts(&mut self, action: Action) {
        match action {
            Action::Swap { .. } | Action::Discard | Action::Clear | Action::ClearPending => {
                unreachable!()
            }
            Action::Admit(cursor) => self.admit(cursor),
            Action::ShowBatch => {
                self.readers.view = self.readers.batch;
                self.release();
            }
            Action::Release => self.release(),
            Action::Publish => self.publish(),
            Action::Route { into, then } => self.route(into, then),
            Action::Serve { lane, then } => self.serve(lane, then),
            Action::BeginStep => self.begin_step(),
            Action::EndStep => self.end_step(),
            Action::BeginPass => self.readers.passed = self.total(),
            Action::EndPass(cursors) => self.skip(cursors, self.readers.passed),
            Action::Skip(cursors) => self.skip(cursors, self.total()),
            Action::EndFrame(ending) => self.end_frame(ending),
            Action::ShowHost => self.show_host(),
            Action::DiscardAll => self.discard_all(),
        }
    }

    #[inline(always)]
    fn observe(&mut self, count: usize) {
        self.pending.head.extra.budget.observe(count);
    }

    #[inline(always)]
    fn capacity(&self) -> usize {
        self.pending.head.extra.budget.capacity
    }

    /// Its `capacity` means nothing.
    #[inline]
    fn shape(&self) -> &Shape {
        if const { Self::HAS_PARTS } { &self.progress.shape } else { &const { Shape::plain(0) } }
    }

    /// The pushes since the last swap, or the length of a stream.
    #[inline]
    fn total(&self) -> usize {
        self.pending.len() + self.progress.staged
    }

    #[inline]
    fn begin_step(&mut self) {
        let total = self.total();
        self.progress.count.begin_step(total);
        if self.progress.shape.is_stream() {
            self.limit_stream();
        }
    }

    #[inline]
    fn end_step(&mut self) {
        let total = self.total();
        self.progress.count.end_step(total);
        if self.progress.shape.is_stream() {
            self.observe(self.progress.count.busiest_step);
            self.limit_stream();
        }
    }

    #[cold]
    fn discard_all(&mut self) {
        let pushed = self.progress.count.since_start(self.total());
        self.observe(if self.progress.shape.is_stream() { pushed } else { self.pending.len() });
        self.readers.cursors.iter_mut().for_each(|cursor| cursor.position = 0);
        (self.readers.view, self.readers.batch, self.readers.passed) =
            (Span::EMPTY, Span::EMPTY, 0);
        let (capacity, progress) = (self.capacity(), &mut *self.progress);
        progress.count.forget(pushed);
        (progress.all_read, progress.staged) = (0, 0);
        (progress.limit, progress.waiter) = (capacity, None);
        self.visible.clear();
        self.pending.clear();
    }

    /// What has been pushed since the last swap or delivery.
    #[inline]
    pub(crate) fn pending(&self) -> &[E] {
        &self.pending
    }

    #[inline]
    pub(crate) fn clear_pending(&mut self) {
        self.observe(self.pending.len());
        self.pending.clear();
    }

    /// How many events `visible` may hold.
    #[inline]
    fn room(&self) -> usize {
        self.capacity().saturating_mul(self.shape().batches)
    }
}

impl<R: Room> Readers<R> {
    fn new(waiters: &[Waiter]) -> Self {
        let mut cursors = Buffer::with_capacity(waiters.len());
        for &waiter in waiters {
            cursors.push(Cursor { position: 0, waiter });
        }
        Self { cursors, view: Span::EMPTY, batch: Span::EMPTY, passed: 0 }
    }
}

impl<E: Clone, R: Rooms> Clone for Events<E, R> {
    fn clone(&self) -> Self {
        Self {
            pending: self.pending.clone(),
            progress: Optional::new(|| *self.progress),
            visible: self.visible.clone(),
            readers: Optional::new(|| Readers {
                cursors: self.readers.cursors.clone(),
                ..*self.readers
            }),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.pending.clone_from(&source.pending);
        self.visible.clone_from(&source.visible);
        self.pending.head.extra.budget = source.pending.head.extra.budget;
        if const { Self::HAS_PARTS } {
            self.progress.limit = source.progress.limit;
            if source.progress.shape.has_progress() {
                let (ours, theirs) = (&mut *self.readers, &*source.readers);
                ours.cursors.clone_from(&theirs.cursors);
                (ours.view, ours.batch, ours.passed) = (theirs.view, theirs.batch, theirs.passed);
                *self.progress = *source.progress;
            }
        }
    }
}
