//! The parameters that a [`Source`] makes whole: readers, writers, requests and transitions.

use super::{Command, CrossesThreads, Event, Needs, Param, Source, TrackedState};
use crate::blueprint::Access;
use crate::channel::{CommandWriter, EventReader, EventWriter};
use crate::state::{NextState, State, Transition};

/// Implements [`Param`] for a type that has one need, and that one method of the source makes.
macro_rules! handles {
    ($($handle:ident<$($w:lifetime,)? T> where [$($bound:tt)*]: $access:ident by $method:ident;)*) => {$(
        // SAFETY: It asks its source for the one need that it lists.
        unsafe impl<'w, $($w,)? L, X, K, T: $($bound)*> Param<'w, L, X, K> for $handle<$($w,)? T> {
            type Item = handles!(@borrowed_for 'w, $handle $($w)?);

            const NEEDS: &'static Needs = &Needs::One(T::KEY, Access::$access);

            #[inline(always)]
            unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
                // SAFETY: This is the source's next need, and `'w` ends with the system's call.
                unsafe { source.$method() }
            }
        }
    )*};
    (@borrowed_for $w:lifetime, $handle:ident $written:lifetime) => { $handle<$w, T> };
    (@borrowed_for $w:lifetime, $handle:ident) => { $handle<T> };
}

handles! {
    EventReader<'a, T> where [Event<L>]: Read by reader;
    EventWriter<'a, T> where [Event<L>]: Write by event_writer;
    CommandWriter<'a, T> where [Command<L>]: Command by command_writer;
    NextState<'a, T> where [TrackedState<L> + State]: Request by next_state;
    Transition<T> where [TrackedState<L> + State]: Transition by transition;
}

// SAFETY: It is a shared slice of `E`.
#[diagnostic::do_not_recommend]
unsafe impl<E: Sync> CrossesThreads for EventReader<'_, E> {}

// SAFETY: It moves events into a buffer that no other running system touches.
#[diagnostic::do_not_recommend]
unsafe impl<E: Send> CrossesThreads for EventWriter<'_, E> {}

// SAFETY: It moves commands into a queue and a log that no other running system touches.
#[diagnostic::do_not_recommend]
unsafe impl<C: Send> CrossesThreads for CommandWriter<'_, C> {}

// SAFETY: It writes the number of a variant, which no other running system touches.
#[diagnostic::do_not_recommend]
unsafe impl<S> CrossesThreads for NextState<'_, S> {}

// SAFETY: It is a copy of two states, which are `Send`.
#[diagnostic::do_not_recommend]
unsafe impl<S> CrossesThreads for Transition<S> {}
