//! The parameter through which a system pushes events.
#![allow(unsafe_code)]

use core::alloc::Layout;
use core::fmt;
use core::marker::PhantomData;

use super::overflow::{Placement, WriterState, stride};
use crate::channel::buffer::Head;
use crate::channel::full::Full;

/// A system's handle for pushing events of type `E`.
///
/// The event's scope says when readers see them; see [`EventReader`](crate::EventReader).
///
/// ```
/// use helios::prelude::*;
///
/// struct Shot;
///
/// fn fire(mut shots: EventWriter<Shot>) {
///     shots.push(Shot);
///     assert!(shots.try_push(Shot).is_err()); // The capacity is 1.
/// }
///
/// gameloop! {
///     events { extern frame Shot[1] }
///     main { pass { fire } }
/// }
///
/// let mut game = GameLoop::new();
/// game.update(Duration::ZERO);
/// assert_eq!(game.events::<Shot>().len(), 1);
/// ```
pub struct EventWriter<'a, E> {
    // The writer has two words, so that a system gets it in registers.
    head: &'a mut Head<WriterState>,
    /// The next index, counted from the limit, so it is negative while there is known to be room.
    /// Every push adds one, whatever it does. Where a system begins with a constant, the optimiser
    /// can therefore drop the tests, and finds the system small enough to inline.
    ///
    /// The length is stored on drop; forgetting the writer only leaks the events.
    position: isize,
    events: PhantomData<&'a mut E>,
}

impl<E> EventWriter<'_, E> {
    const EVENT: Layout = Layout::new::<E>();
    const STRIDE: usize = stride(Self::EVENT);

    /// Makes a writer that goes on from the index `len`.
    ///
    /// # Safety
    ///
    /// While the writer lives, the head and the pointers in it are valid, and nothing else writes
    /// through them. Its buffer has room for `limit` values of type `E`, and holds at least `len`.
    /// Nothing borrows any beyond those.
    #[inline(always)]
    #[expect(clippy::cast_possible_wrap, reason = "a buffer has at most `isize::MAX` values")]
    pub(super) unsafe fn new(head: *mut Head<WriterState>, len: usize, limit: usize) -> Self {
        // SAFETY: The head is valid, and the writer's alone.
        unsafe {
            (*head).extra.origin = (*head).block.data.wrapping_add(limit * Self::STRIDE);
            Self { head: &mut *head, position: len as isize - limit as isize, events: PhantomData }
        }
    }

    /// Pushes an event. If the channel is full, it does what the event's declaration says: with
    /// `grow` it allocates, and with `drop` it drops this event and counts it in `stats()`.
    ///
    /// # Panics
    ///
    /// If the channel is full and was declared with neither.
    #[inline]
    #[track_caller]
    #[doc(alias("send", "write", "emit", "publish"))]
    pub fn push(&mut self, event: E) {
        // SAFETY:
        // - This is the channel's writer, and the layout is that of its events.
        // - It writes only below its limit, or where the head has found room.
        // - The head panics at the position `isize::MAX`, so the addition cannot overflow.
        unsafe {
            let mut placement = Placement { fits: true, origin: self.head.extra.origin };
            if self.position >= 0 {
                placement = self.head.make_room(self.position, Self::EVENT);
                self.head.extra.origin = placement.origin;
            }
            if placement.fits {
                self.write(placement.origin, event);
            }
            self.position = self.position.unchecked_add(1);
        }
    }

    /// Pushes an event, if it fits or the event was declared with `grow`.
    ///
    /// # Errors
    ///
    /// Hands the event back if the channel is full.
    #[inline]
    pub fn try_push(&mut self, event: E) -> Result<(), Full<E>> {
        // SAFETY:
        // - This is the channel's writer, and the layout is that of its events.
        // - It writes only below its limit, or where the head has found room.
        // - The head panics at the position `isize::MAX`, so the addition cannot overflow.
        unsafe {
            let mut placement = Placement { fits: true, origin: self.head.extra.origin };
            if self.position >= 0 {
                placement = self.head.try_make_room(self.position, Self::EVENT);
                self.head.extra.origin = placement.origin;
            }
            let result = if placement.fits {
                self.write(placement.origin, event);
                Ok(())
            } else {
                Err(Full(event))
            };
            self.position = self.position.unchecked_add(1);
            result
        }
    }

    /// Calls [`push`](Self::push) for each of the events.
    ///
    /// # Panics
    ///
    /// As `push` does. The events before the one that did not fit stay pushed.
    #[inline]
    #[track_caller]
    #[doc(alias("send_batch", "write_batch"))]
    pub fn extend(&mut self, events: impl IntoIterator<Item = E>) {
        for event in events {
            self.push(event);
        }
    }

    #[inline(always)]
    fn next(&self, origin: *mut u8) -> *mut u8 {
        if const { size_of::<E>() == 0 } {
            origin.wrapping_offset(self.position)
        } else {
            origin.cast::<E>().wrapping_offset(self.position).cast()
        }
    }

    /// # Safety
    ///
    /// There is room at the position, and `origin` is the head's.
    #[inline(always)]
    unsafe fn write(&mut self, origin: *mut u8, event: E) {
        let place =
            if const { size_of::<E>() == 0 } { self.head.block.data } else { self.next(origin) };
        // SAFETY: The place is within the block, and no value is there.
        unsafe { place.cast::<E>().write(event) };
    }
}

impl<E> Drop for EventWriter<'_, E> {
    #[inline]
    fn drop(&mut self) {
        let end = self.next(self.head.extra.origin);
        self.head.len = end.addr().wrapping_sub(self.head.block.data.addr()) / Self::STRIDE;
    }
}

impl<E> fmt::Debug for EventWriter<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.head.extra.budget.name;
        f.debug_struct("EventWriter").field("event", &name).finish_non_exhaustive()
    }
}
