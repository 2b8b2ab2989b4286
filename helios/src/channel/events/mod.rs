//! The channel of one type of event.
//!
//! Writers push to the **pending** buffer. Between systems, actions move its events to the
//! **visible** buffer, which readers look at. Most channels need no more than that. Those whose
//! events wait are **tracked**: `log` and `lanes` say how they arrange the visible buffer. Where
//! the analysis finds that safe, readers look at the pending buffer itself, and nothing is moved.
//!
//! Memory safety rests on two invariants:
//!
//! - A writer's limit is within the pending buffer, which never shrinks.
//! - The channel has the shape that its actions, readers and writers were planned for.
#![allow(unsafe_code)]

#[cfg(any(feature = "dynamic", feature = "save"))]
mod contents;
mod cursor;
mod handles;
mod host;
mod lanes;
mod limit;
mod log;
mod overflow;
mod reader;
#[cfg(feature = "inspect")]
mod watched;
mod writer;

#[cfg(feature = "save")]
pub(crate) use contents::Recipients;
#[cfg(feature = "dynamic")]
pub(crate) use contents::Reshape;
#[cfg(any(feature = "dynamic", feature = "save"))]
pub(crate) use contents::Target;
pub use cursor::Waiter;
pub(crate) use handles::{OwnCursor, Selection};
pub use reader::EventReader;
#[cfg(feature = "inspect")]
pub(crate) use watched::AnyEvents;
pub use writer::EventWriter;

use super::action::{Action, Lane};
use super::budget::Budget;
use super::buffer::{Buffer, PushBuffer};
use super::room::{Heap, Room, Rooms, untracked};
use super::shape::{Delivery, Shape};
use crate::blueprint::Overflow;
use crate::util::by_value;
use cursor::{Cursor, Span};
use limit::PushLimit;
use overflow::WriterState;

/// The events of one type.
pub struct Events<E, R: Rooms = Heap> {
    pending: PushBuffer<E, R::Pending, WriterState>,
    visible: Buffer<E, R::Visible>,
    /// Code that uses this field stands behind a test of `R::TRACKS`, so that it is not compiled
    /// for every event.
    tracking: R::IfTracks<Tracking<R::Cursors>>,
}

/// What a channel needs if its events can wait, or are pushed in fixed steps.
struct Tracking<R: Room> {
    limit: PushLimit,
    cursors: Buffer<Cursor, R>,
    /// The events that readers may look at now.
    shown: Span,
    /// In a log that keeps its batch: what the last frame has pushed.
    batch: Span,
    /// In a log that keeps its batch: the position where the next batch begins.
    next_batch: usize,
    /// In a stream: its length as the present pass began.
    pass_start: usize,
    /// In a phase event: the lane that the pending events are bound for.
    bound_for: Option<Lane>,
    /// In a frame event with sure pushes: how many of the batch were pushed by fixed steps.
    from_steps: usize,
}

impl<E, R: Rooms> Events<E, R> {
    /// A channel that no reader waits for.
    #[cfg(feature = "alloc")]
    pub(crate) fn plain(name: &'static str, capacity: usize, overflow: Overflow) -> Self {
        let shape = Shape::plain(capacity);
        // SAFETY: `write` makes a whole channel.
        unsafe { by_value(|this| Self::write(this, name, shape, overflow, &[])) }
    }

    #[cfg(feature = "dynamic")]
    pub(crate) fn in_dialect(mut self, dialect: crate::blueprint::Dialect) -> Self {
        self.pending.head.extra.budget.dialect = dialect;
        self
    }

    /// Makes a channel in place. `waiters` has the owner of each of the shape's cursors.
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
        let state = WriterState::new(Budget::new(name, shape.capacity, overflow));
        // SAFETY: `this` is valid. Each field is written once, and untracked `tracking` has no size.
        unsafe {
            Buffer::write(&raw mut (*this).pending, shape.pending(), state);
            Buffer::write(&raw mut (*this).visible, shape.visible(), ());
            if const { R::TRACKS } {
                assert!(waiters.len() == shape.cursors);
                Self::raw_tracking(this).write(Tracking::new(shape, waiters));
            } else if shape.needs_tracking() {
                untracked();
            }
        }
    }

    /// # Safety
    ///
    /// `this` points to the memory of a channel, and `R::TRACKS` holds.
    #[inline(always)]
    unsafe fn raw_tracking(this: *mut Self) -> *mut Tracking<R::Cursors> {
        // SAFETY: The field is within the channel, and no reference to it is made.
        unsafe { (&raw mut (*this).tracking).cast() }
    }

    /// Carries out one of the analysis's actions.
    ///
    /// # Safety
    ///
    /// The action comes from a plan that gives the channel its present shape and overflow policy.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn perform(&mut self, action: &Action) {
        match *action {
            Action::Swap { discards, grows } => {
                if discards {
                    self.visible.clear();
                }
                self.observe(self.pending.len());
                if grows {
                    self.visible.take_over_grown(&mut self.pending);
                    if const { R::TRACKS } && self.tracking.limit.shape.sure_pushes > 0 {
                        self.begin_batch();
                    }
                } else {
                    // SAFETY: A channel of batches that cannot grow has two buffers of one size.
                    unsafe { self.visible.take_over(&mut self.pending) };
                }
            }
            Action::Clear { visible, pending } => {
                if visible {
                    self.visible.clear();
                }
                if pending {
                    self.clear_pending();
                }
            }
            _ if const { R::TRACKS } => self.perform_tracked(action),
            _ => untracked(),
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn perform_tracked(&mut self, action: &Action) {
        match *action {
            Action::Swap { .. } | Action::Clear { .. } => unreachable!(),
            Action::Route { into, then } => self.route(into, then),
            Action::Serve { lane, then } => self.serve(lane, then),
            Action::Admit(cursor) => self.admit(cursor),
            Action::EndPhase => self.end_phase(),
            Action::EndFrame(shape) => self.end_frame(shape),
            Action::BeginPass => self.tracking.pass_start = self.end(),
            Action::EndPass(cursors) => self.skip(cursors, self.tracking.pass_start),
            Action::SkipPhase(cursors) => self.skip(cursors, self.end()),
            Action::ShowHost => self.show_host(),
            Action::BeginStep => self.begin_step(),
            Action::EndStep => self.end_step(),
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

    /// The channel's shape, with the capacity that it has grown to. A channel that is not tracked
    /// stores none, and is taken to have two buffers.
    #[inline(always)]
    fn shape(&self) -> Shape {
        let shape = if const { R::TRACKS } { self.tracking.limit.shape } else { Shape::plain(0) };
        shape.grown_to(self.capacity())
    }

    /// The position that the next push will take, as [`PushLimit`] counts them.
    #[inline]
    fn end(&self) -> usize {
        self.tracking.limit.moved + self.pending.len()
    }

    /// Counts the pushes from nothing, after a swap has made the pending events visible.
    fn begin_batch(&mut self) {
        let (len, tracking) = (self.visible.len(), &mut *self.tracking);
        tracking.from_steps = len.saturating_sub(tracking.limit.count.pushed(len));
        tracking.limit.count.restart(0);
        self.limit_batch();
    }

    /// Works out how many pushes fit in the period that begins or goes on now.
    #[inline]
    fn limit_period(&mut self, shape: Shape) {
        match shape.delivery {
            Delivery::Stream => self.limit_log(shape),
            _ if shape.sure_pushes == 0 => {}
            Delivery::FrameLog => self.limit_log(shape),
            Delivery::Batches | Delivery::Lanes => self.limit_batch(),
        }
    }

    #[inline]
    fn begin_step(&mut self) {
        let (end, shape) = (self.end(), self.shape());
        self.tracking.limit.count.begin_step(end);
        self.limit_period(shape);
    }

    #[inline]
    fn end_step(&mut self) {
        let (end, shape) = (self.end(), self.shape());
        self.tracking.limit.count.end_step(end);
        if shape.is_stream() {
            self.observe(self.tracking.limit.count.busiest_step);
        }
        self.limit_period(shape);
    }

    /// The pushes that count against the capacity now.
    fn pushed(&self) -> usize {
        if const { R::TRACKS } && self.shape().is_stream() {
            self.tracking.limit.count.pushed(self.end())
        } else {
            self.pending.len()
        }
    }

    #[cold]
    fn discard_all(&mut self) {
        self.observe(self.pushed());
        let (end, capacity) = (self.end(), self.capacity());
        let Tracking { limit, cursors, shown, batch, next_batch, pass_start, from_steps, .. } =
            &mut *self.tracking;
        cursors.iter_mut().for_each(|cursor| cursor.position = 0);
        (*shown, *batch) = (Span::EMPTY, Span::EMPTY);
        (*next_batch, *pass_start, *from_steps) = (0, 0, 0);
        limit.count.forget(end);
        *limit = PushLimit { max_len: capacity, count: limit.count, ..PushLimit::new(limit.shape) };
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
}

impl<R: Room> Tracking<R> {
    fn new(shape: Shape, waiters: &[Waiter]) -> Self {
        let mut cursors = Buffer::with_capacity(waiters.len());
        for &waiter in waiters {
            cursors.push(Cursor { position: 0, waiter });
        }
        let (limit, empty) = (PushLimit::new(shape), Span::EMPTY);
        Self {
            limit,
            cursors,
            shown: empty,
            batch: empty,
            next_batch: 0,
            pass_start: 0,
            bound_for: None,
            from_steps: 0,
        }
    }
}

impl<E: Clone, R: Rooms> Clone for Events<E, R> {
    fn clone(&self) -> Self {
        let (pending, visible) = (self.pending.clone(), self.visible.clone());
        // SAFETY: If the channel tracks, the field is a `Tracking`, which is written. Otherwise
        // the field has no size.
        let tracking = unsafe {
            by_value(|place: *mut R::IfTracks<Tracking<R::Cursors>>| {
                if const { R::TRACKS } {
                    let cursors = self.tracking.cursors.clone();
                    place
                        .cast::<Tracking<R::Cursors>>()
                        .write(Tracking { cursors, ..*self.tracking });
                }
            })
        };
        Self { pending, visible, tracking }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.pending.clone_from(&source.pending);
        self.visible.clone_from(&source.visible);
        self.pending.head.extra.budget = source.pending.head.extra.budget;
        if const { R::TRACKS } {
            let (ours, theirs) = (&mut *self.tracking, &*source.tracking);
            ours.limit.max_len = theirs.limit.max_len;
            if theirs.limit.shape.needs_tracking() {
                ours.cursors.clone_from(&theirs.cursors);
                (ours.limit, ours.shown) = (theirs.limit, theirs.shown);
                (ours.batch, ours.next_batch) = (theirs.batch, theirs.next_batch);
                (ours.bound_for, ours.from_steps) = (theirs.bound_for, theirs.from_steps);
            }
        }
    }
}
