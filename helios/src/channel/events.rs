//! The events of one type: those being pushed, and those on show.
#![allow(unsafe_code)]

#[cfg(feature = "dynamic")]
mod reshape;
mod stream;
mod waiting;

#[cfg(feature = "dynamic")]
pub(crate) use reshape::Reshape;

use super::buffer::Buffer;
use super::cursor::{Cursor, Waiter};
use super::inlet::{Inlet, Progress};
use super::room::{Heap, Rooms};
use super::{Action, Shape};
use super::{ChannelStats, EventReader, EventWriter, Full};
use super::{StepStats, WhenFull};
use crate::blueprint::{CursorId, Overflow};
use waiting::Span;

/// Writers touch only `pending` and `inlet`, and readers only the rest, so a system can have both.
pub struct Events<E, R: Rooms = Heap> {
    pending: Buffer<E, R::Pending>,
    inlet: Inlet<R::Progress>,
    visible: Buffer<E, R::Visible>,
    // The other fields matter only where events wait; see `waiting` and `stream`.
    cursors: Buffer<Cursor, R::Cursors>,
    /// The part of `visible` that readers see now. For a stream, the part that the host sees.
    view: Span,
    /// The part that belongs to this frame. For a stream, `start` is where its systems began.
    batch: Span,
    /// For a frame event, how many every reader has had. For a stream, its length as a pass began.
    passed: usize,
}

/// Which of a channel's events one reader is shown.
#[derive(Clone, Copy)]
pub(crate) enum Selection {
    Everything,
    View,
    /// Those after its own cursor, which then moves on.
    Since(CursorId),
    /// The same, up to the end of a stream.
    Unread(CursorId),
}

impl<E, R: Rooms> Events<E, R> {
    /// `waiters` has one for each of the shape's cursors.
    pub(crate) fn new(
        name: &'static str,
        shape: Shape,
        overflow: Overflow,
        waiters: &[Waiter],
    ) -> Self {
        assert_eq!(waiters.len(), shape.cursors);
        let mut cursors = Buffer::with_capacity(shape.cursors);
        for &waiter in waiters {
            cursors.push(Cursor { position: 0, waiter });
        }
        Self {
            pending: Buffer::with_capacity(shape.pending()),
            inlet: Inlet::new(name, shape, overflow),
            visible: Buffer::with_capacity(shape.visible()),
            cursors,
            view: Span::EMPTY,
            batch: Span::EMPTY,
            passed: 0,
        }
    }

    /// # Safety
    ///
    /// For `'a`, the channel has no other writer, and is otherwise only read; a stream only by the
    /// same system. `when_full` is for the channel's own scope.
    #[inline]
    pub(crate) unsafe fn writer<'a>(this: *mut Self, when_full: WhenFull) -> EventWriter<'a, E> {
        // SAFETY: No other writer lives, and the limit never exceeds the pending buffer's capacity.
        unsafe {
            if let WhenFull::LookAgain = when_full {
                Self::prepare_stream_writer(this);
            }
            EventWriter::new(
                Buffer::raw_parts(&raw mut (*this).pending),
                (&raw mut (*this).inlet).cast(),
                when_full,
            )
        }
    }

    /// # Safety
    ///
    /// For `'a`, only readers and a writer use the channel. A cursor is this reader's alone. No
    /// other thread uses a staged stream.
    #[inline]
    pub(crate) unsafe fn reader<'a>(this: *mut Self, selection: Selection) -> EventReader<'a, E> {
        // SAFETY: A writer never touches the events that are there. Other readers may be moving
        // their own cursors, so this one is reached without borrowing them.
        unsafe {
            EventReader::new(match selection {
                Selection::Everything => &(*this).visible,
                Selection::View => (*this).view.of(&(*this).visible),
                Selection::Since(cursor) => {
                    let end = (*this).view.end;
                    Span { start: Self::position(this, cursor).replace(end), end }
                        .of(&(*this).visible)
                }
                Selection::Unread(cursor) => {
                    let log = Self::raw_log(this);
                    log.get(Self::position(this, cursor).replace(log.len())..).unwrap_or_default()
                }
            })
        }
    }

    /// # Safety
    ///
    /// `this` is valid, and has the cursor.
    #[inline]
    unsafe fn position(this: *mut Self, CursorId(cursor): CursorId) -> *mut usize {
        // SAFETY: The cursor is within its buffer.
        unsafe { &raw mut (*Buffer::raw_data(&raw mut (*this).cursors).add(cursor)).position }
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
                self.inlet.budget.observe(self.pending.len());
                if grows {
                    self.visible.take_over_grown(&mut self.pending);
                } else {
                    // SAFETY: A channel that neither grows nor waits has two buffers of one size.
                    unsafe { self.visible.take_over(&mut self.pending) };
                }
            }
            Action::Discard => self.visible.clear(),
            Action::Clear => {
                self.visible.clear();
                self.clear_pending();
            }
            Action::Admit(cursor) => self.admit(cursor),
            Action::ShowBatch => {
                self.view = self.batch;
                self.release();
            }
            Action::Release => self.release(),
            Action::Publish => self.publish(),
            Action::Route { into, then } => self.route(into, then),
            Action::Serve { lane, then } => self.serve(lane, then),
            Action::BeginStep => self.begin_step(),
            Action::EndStep => self.end_step(),
            Action::BeginPass => self.passed = self.total(),
            Action::EndPass(cursors) => self.skip(cursors, self.passed),
            Action::Skip(cursors) => self.skip(cursors, self.total()),
            Action::EndFrame { external } => self.end_frame(external),
            Action::ShowHost => self.show_host(),
            Action::DiscardAll => self.discard_all(),
        }
    }

    /// The pushes since the last swap, or the length of a stream.
    #[inline]
    fn total(&self) -> usize {
        self.pending.len() + self.inlet.staged
    }

    #[inline]
    fn begin_step(&mut self) {
        let total = self.total();
        self.inlet.count.begin_step(total);
        if self.inlet.shape.is_stream() {
            self.inlet.limit_stream(self.pending.capacity());
        }
    }

    #[inline]
    fn end_step(&mut self) {
        let total = self.total();
        self.inlet.count.end_step(total);
        if self.inlet.shape.is_stream() {
            self.inlet.budget.observe(self.inlet.count.busiest_step);
            self.inlet.limit_stream(self.pending.capacity());
        }
    }

    #[cold]
    fn discard_all(&mut self) {
        let pushed = self.inlet.count.since_start(self.total());
        self.inlet.budget.observe(if self.inlet.shape.is_stream() {
            pushed
        } else {
            self.pending.len()
        });
        self.cursors.iter_mut().for_each(|cursor| cursor.position = 0);
        (self.view, self.batch, self.passed) = (Span::EMPTY, Span::EMPTY, 0);
        let inlet = &mut self.inlet;
        inlet.count.forget(pushed);
        (inlet.all_read, inlet.staged) = (0, 0);
        (inlet.budget.limit, inlet.budget.waiter) = (inlet.budget.capacity, None);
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
        self.inlet.budget.observe(self.pending.len());
        self.pending.clear();
    }

    /// Between frames: the frame events that the next frame will read, or what the last frame's
    /// systems pushed to a stream.
    pub(crate) fn upcoming(&self) -> &[E] {
        if self.inlet.shape.is_stream() {
            self.view.of(self.log())
        } else if self.inlet.shape.waits {
            self.batch.of(&self.visible)
        } else {
            &self.visible
        }
    }

    /// Between frames: adds to what the next frame will read.
    pub(crate) fn send(&mut self, event: E) -> Result<(), Full<E>> {
        if self.inlet.shape.is_stream() {
            return self.send_to_stream(event);
        }
        while self.upcoming().len() >= self.inlet.budget.capacity
            || self.visible.len() >= self.room()
        {
            let Overflow::Grow = self.inlet.budget.overflow else { return Err(Full(event)) };
            // SAFETY: The buffer is borrowed exclusively.
            self.inlet.budget.grow(unsafe { &mut *Buffer::raw_parts(&raw mut self.pending) });
        }
        self.visible.reserve(self.room());
        self.visible.push(event);
        self.inlet.budget.observe(self.visible.len());
        if self.inlet.shape.waits {
            self.extend_batch();
        }
        Ok(())
    }

    /// How many events `visible` may hold.
    #[inline]
    fn room(&self) -> usize {
        self.inlet.budget.capacity.saturating_mul(self.inlet.shape.batches)
    }

    /// Its row of the loop's statistics.
    pub fn stats(&self) -> ChannelStats {
        let (budget, Progress { shape, count, .. }) = (&self.inlet.budget, &*self.inlet);
        let (now, step_capacity) = if shape.is_stream() {
            (count.since_start(self.total()), budget.capacity)
        } else {
            (self.pending.len(), budget.capacity / shape.periods)
        };
        let busiest_step = shape
            .counts_steps
            .then_some(StepStats { pushed: count.busiest_step, capacity: step_capacity });
        ChannelStats { busiest_step, ..budget.stats(now) }
    }
}

impl<E: Clone, R: Rooms> Clone for Events<E, R> {
    fn clone(&self) -> Self {
        let (pending, visible, cursors) =
            (self.pending.clone(), self.visible.clone(), self.cursors.clone());
        Self { pending, visible, cursors, ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.pending.clone_from(&source.pending);
        self.visible.clone_from(&source.visible);

        self.inlet.budget = source.inlet.budget;
        if source.inlet.shape.has_progress() {
            self.cursors.clone_from(&source.cursors);
            (self.view, self.batch) = (source.view, source.batch);
            (self.inlet, self.passed) = (source.inlet, source.passed);
        }
    }
}
