//! The part of an event's channel that its writer uses.
#![allow(unsafe_code)]

use core::ops::{Deref, DerefMut};
use core::ptr::{self, NonNull};

use super::budget::Budget;
use super::buffer::RawBuffer;
use super::cursor::Cursor;
use super::shape::{Layout, Shape};
use crate::blueprint::Overflow;

/// A pointer to it is also a pointer to `budget`. It derefs to its [`Progress`].
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Inlet<P> {
    pub(super) budget: Budget,
    progress: P,
}

/// [`Progress`], or `()` for a channel that only ever swaps two batches.
pub trait MaybeProgress: Copy + Send + Sync + 'static {
    fn new(progress: Progress) -> Self;
    fn get(&self) -> &Progress;
    fn get_mut(&mut self) -> &mut Progress;
}

impl MaybeProgress for Progress {
    fn new(progress: Progress) -> Self {
        progress
    }

    #[inline]
    fn get(&self) -> &Progress {
        self
    }

    #[inline]
    fn get_mut(&mut self) -> &mut Progress {
        self
    }
}

impl MaybeProgress for () {
    fn new(progress: Progress) {
        assert!(!progress.shape.has_progress());
    }

    #[inline]
    fn get(&self) -> &Progress {
        const { &Progress::new(Shape::plain(0)) }
    }

    fn get_mut(&mut self) -> &mut Progress {
        unreachable!("the macro gives progress to every channel that could need it")
    }
}

impl<P: MaybeProgress> Deref for Inlet<P> {
    type Target = Progress;

    #[inline]
    fn deref(&self) -> &Progress {
        self.progress.get()
    }
}

impl<P: MaybeProgress> DerefMut for Inlet<P> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Progress {
        self.progress.get_mut()
    }
}

/// What a channel keeps track of if it is a stream, or its events wait or come in fixed steps.
#[derive(Clone, Copy)]
pub struct Progress {
    /// Its `capacity` is the one from before any growth.
    pub(super) shape: Shape,
    pub(super) count: Count,
    /// For a stream: a position that no reader is behind. Readers move on without updating it.
    pub(super) all_read: usize,
    /// For a stream: how many of its events are in the visible buffer.
    pub(super) staged: usize,
    /// For a stream: where its cursors are, while a writer lives.
    pub(super) cursors: NonNull<Cursor>,
}

// SAFETY: `cursors` is followed only by a writer, which has the channel to itself.
unsafe impl Send for Progress {}
// SAFETY: Nothing follows `cursors` through a shared reference.
unsafe impl Sync for Progress {}

impl Progress {
    const fn new(shape: Shape) -> Self {
        let count = Count { start: 0, outside: None, busiest_step: 0 };
        Self { shape, count, all_read: 0, staged: 0, cursors: NonNull::dangling() }
    }
}

/// Counts the pushes of a fixed step apart from those of the rest of the frame.
#[derive(Clone, Copy)]
pub(super) struct Count {
    /// The total of pushes at which the present count was zero.
    pub(super) start: usize,
    /// During a step, the count of the rest of the frame.
    outside: Option<usize>,
    pub(super) busiest_step: usize,
}

impl Count {
    #[inline]
    pub(super) fn since_start(self, total: usize) -> usize {
        total.saturating_sub(self.start)
    }

    #[inline]
    pub(super) fn begin_step(&mut self, total: usize) {
        (self.outside, self.start) = (Some(self.since_start(total)), total);
    }

    #[inline]
    pub(super) fn end_step(&mut self, total: usize) {
        self.busiest_step = self.busiest_step.max(self.since_start(total));
        self.start = total.saturating_sub(self.outside.take().unwrap_or(0));
    }

    /// Starts from nothing, because the events are gone. `pushed` is the present count.
    pub(super) fn forget(&mut self, pushed: usize) {
        if self.outside.is_some() {
            self.busiest_step = self.busiest_step.max(pushed);
            self.outside = Some(0);
        }
        self.start = 0;
    }
}

impl<P: MaybeProgress> Inlet<P> {
    pub(super) fn new(name: &'static str, shape: Shape, overflow: Overflow) -> Self {
        Self {
            budget: Budget::new(name, shape.capacity, overflow),
            progress: P::new(Progress::new(shape)),
        }
    }

    #[inline]
    pub(super) fn is_staged(&self) -> bool {
        self.shape.layout == Layout::StagedLog
    }

    /// The channel's shape, as it has grown.
    #[inline]
    pub(super) fn grown(&self) -> Shape {
        Shape { capacity: self.budget.capacity, ..self.shape }
    }

    /// Lets a stream take what is left of this step's or frame's pushes, unless a reader would
    /// then be too far behind. `room` is the capacity of the pending buffer.
    #[inline]
    pub(super) fn limit_stream(&mut self, room: usize) {
        let mut end = self.count.start.saturating_add(self.budget.capacity);
        if self.shape.waits {
            end = end.min(self.all_read.saturating_add(self.longest_backlog()));
        }
        self.budget.limit = end.saturating_sub(self.staged).min(room);
    }

    #[inline]
    fn longest_backlog(&self) -> usize {
        self.budget.capacity.saturating_mul(self.shape.periods).saturating_mul(2)
    }

    /// Looks how far a full stream's readers have really come, and grows it if it may.
    ///
    /// # Safety
    ///
    /// `cursors` points to the stream's cursors, and no reader is being made.
    #[cold]
    pub(super) unsafe fn make_room_in_stream<E>(&mut self, pending: &mut RawBuffer<E>) {
        let cursors = ptr::slice_from_raw_parts(self.cursors.as_ptr(), self.shape.cursors);
        // SAFETY: The channel has as many cursors as its shape says, and none is being moved.
        let last = Cursor::last_of(unsafe { &*cursors });
        let total = self.staged + pending.len;
        self.all_read = last.map_or(total, |cursor| cursor.position);
        self.limit_stream(pending.capacity);
        while self.budget.limit <= pending.len && self.budget.overflow == Overflow::Grow {
            self.budget.capacity = self.budget.capacity.checked_mul(2).expect("capacity overflow");
            pending.reserve(self.grown().pending());
            self.limit_stream(pending.capacity);
        }
        let has_pushes_left = self.count.since_start(total) < self.budget.capacity;
        self.budget.waiter = last.filter(|_| has_pushes_left).map(|cursor| cursor.waiter);
    }
}
