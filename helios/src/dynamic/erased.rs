//! Owns values, channels and queues whose types only the systems know.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use core::any::Any;
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;

use crate::blueprint::{CommandSpec, Dialect};
use crate::channel::{
    Action, ChannelStats, CommandKind, Events, Queue, RecordHead, Reshape, Shape,
};

/// A box that, unlike `Box`, stays valid for pointers into it when it moves.
///
/// Whoever uses a pointer from `as_ptr` must keep the box from being borrowed meanwhile.
pub(crate) struct Boxed<T: ?Sized>(NonNull<T>);

impl<T: ?Sized> Boxed<T> {
    pub(crate) fn new(value: Box<T>) -> Self {
        Self(NonNull::from(Box::leak(value)))
    }

    #[inline]
    pub(crate) fn as_ptr(&self) -> *mut T {
        self.0.as_ptr()
    }
}

impl<T: ?Sized> Deref for Boxed<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: The box owns the value, and is borrowed.
        unsafe { self.0.as_ref() }
    }
}

impl<T: ?Sized> DerefMut for Boxed<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: The box owns the value, and is borrowed exclusively.
        unsafe { self.0.as_mut() }
    }
}

impl<T: ?Sized> Drop for Boxed<T> {
    fn drop(&mut self) {
        // SAFETY: This is the box that `new` leaked.
        drop(unsafe { Box::from_raw(self.as_ptr()) });
    }
}

/// An event channel, without its type.
pub(crate) trait AnyEvents: Any {
    /// # Safety
    ///
    /// As for [`Events::perform`].
    unsafe fn perform(&mut self, action: &Action);
    fn reshape(&mut self, reshape: &Reshape<'_>);
    fn pending_event(&self, index: usize) -> Option<*const ()>;
    fn clear_pending(&mut self);
    fn stats(&self) -> ChannelStats;
}

impl<E: 'static> AnyEvents for Events<E> {
    unsafe fn perform(&mut self, action: &Action) {
        /// Apart from the short actions, so that those need not save the registers that these use.
        #[inline(never)]
        unsafe fn perform_long<E>(events: &mut Events<E>, action: &Action) {
            // SAFETY: The action suits the channel's shape.
            unsafe { events.perform(action) }
        }

        #[inline(never)]
        unsafe fn end_plain_stream<E>(events: &mut Events<E>, shape: &Shape) {
            // SAFETY: The shape is the channel's, and `plain_stream` keeps it.
            unsafe { events.perform(&Action::EndFrame(shape.plain_stream())) }
        }

        // SAFETY: The caller gives an action that suits the channel's shape.
        unsafe {
            match action {
                Action::Swap { grows: false, .. } | Action::Clear { .. } => self.perform(action),
                Action::EndFrame(shape) if shape.is_plain_stream() => end_plain_stream(self, shape),
                _ => perform_long(self, action),
            }
        }
    }

    fn reshape(&mut self, reshape: &Reshape<'_>) {
        self.reshape(reshape);
    }

    fn pending_event(&self, index: usize) -> Option<*const ()> {
        self.pending().get(index).map(|event| core::ptr::from_ref(event).cast())
    }

    fn clear_pending(&mut self) {
        self.clear_pending();
    }

    fn stats(&self) -> ChannelStats {
        self.stats()
    }
}

/// A command queue, without its type.
pub(crate) trait AnyQueue: Any {
    /// Becomes an empty queue with the declared capacity, for a log of this alignment, at the same address.
    fn renew(&mut self, name: &'static str, spec: &CommandSpec, alignment: usize, dialect: Dialect);
    /// # Safety
    ///
    /// As for [`Queue::begin_period`].
    unsafe fn begin_period(&mut self, log: *mut RecordHead);
    fn kind(&self) -> CommandKind;
    fn stats(&self) -> ChannelStats;
}

impl<C: 'static> AnyQueue for Queue<C> {
    fn renew(
        &mut self,
        name: &'static str,
        spec: &CommandSpec,
        alignment: usize,
        dialect: Dialect,
    ) {
        *self = Self::new(name, spec, alignment).in_dialect(dialect);
    }

    unsafe fn begin_period(&mut self, log: *mut RecordHead) {
        // SAFETY: The caller gives this queue's log.
        unsafe { self.begin_period(log) }
    }

    fn kind(&self) -> CommandKind {
        CommandKind::of::<C>()
    }

    fn stats(&self) -> ChannelStats {
        self.stats()
    }
}
