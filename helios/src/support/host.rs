//! What the host can do to a loop between frames.

use core::ptr;

use super::engine::{Engine, Loop};
use super::lookup::{Command, Event, NothingLent, Resource, command_spec};
use super::param::Param;
use super::visit::{Seat, Visit};
use super::{Context, TrackedState};
use crate::channel::{Order, Queue};
use crate::check::aliased;
use crate::system::{Signature, for_each_arity};
use crate::{Full, NextState, State, Time};

/// A resource that the loop owns: not a lent value, a state or `Time`.
///
/// # Safety
///
/// It is a field of the loop's storage.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource that `{L}` owns",
    label = "not in `resources {{ .. }}`",
    note = "add it to `resources {{ .. }}`; a state is reached with `state()` and `set_state()`, `Time` with `time()`, and a lent value only during a frame"
)]
pub unsafe trait Owned<L: Loop>: Resource<L, NothingLent> + Sized + 'static {}

/// # Safety
///
/// It is declared as an `extern frame` event.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an `extern` event of `{L}`",
    label = "the host can send and read only `extern` events",
    note = "declare it as `events {{ extern frame {Self}[64] }}`"
)]
pub unsafe trait ExternEvent<L: Loop>: Event<L> {}

/// # Safety
///
/// It is declared as an `extern` command.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an `extern` command of `{L}`",
    label = "the host can submit only `extern` commands",
    note = "declare it as `commands {{ extern {Self}[64] }}`"
)]
pub unsafe trait ExternCommand<L: Loop>: Command<L> {}

/// A parameter of a function given to `run`.
///
/// # Safety
///
/// It only borrows, and only owned resources mutably.
#[diagnostic::on_unimplemented(
    message = "`run` cannot provide `{Self}`",
    label = "this function takes `{Self}`",
    note = "between frames a function can take `&T` or `&mut T` of a resource, `&S` of a state, and `&Time`"
)]
pub unsafe trait HostParam<'w, L: Loop>: Param<'w, L, NothingLent> {}

// SAFETY: It is a shared borrow.
#[diagnostic::do_not_recommend]
unsafe impl<'w, L: Loop, T: Resource<L, NothingLent>> HostParam<'w, L> for &'w T {}

// SAFETY: It borrows an owned resource.
#[diagnostic::do_not_recommend]
unsafe impl<'w, L: Loop, T: Owned<L>> HostParam<'w, L> for &'w mut T {}

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        // SAFETY: Its parts are.
        unsafe impl<'w, L: Loop, $($types: HostParam<'w, L>),*> HostParam<'w, L> for ($($types,)*) {}
    };
}

for_each_arity!(tuple);

/// Refuses a function for `run` whose parameters alias. Being generic, it fails in a build rather
/// than in `cargo check`.
pub(crate) const fn refuse_aliases<'w, L: Loop, P: HostParam<'w, L>>() {
    assert!(
        !aliased(P::USES),
        "the function given to `run` takes `&mut T` beside another borrow of `T`; take it once"
    );
}

impl<L: Loop> Engine<L> {
    #[inline]
    pub fn resource<T: Owned<L>>(&self) -> &T {
        // SAFETY: The resource is a field of the storage, and is only read.
        unsafe { &*T::find(ptr::from_ref(&self.storage).cast_mut(), &NothingLent) }
    }

    #[inline]
    pub fn resource_mut<T: Owned<L>>(&mut self) -> &mut T {
        // SAFETY: The resource is a field of the storage, which is borrowed exclusively.
        unsafe { &mut *T::find(&raw mut self.storage, &NothingLent) }
    }

    #[inline]
    pub fn time(&self) -> &Time {
        &self.time
    }

    #[inline]
    pub fn run<'w, F: Signature<P>, P: HostParam<'w, L>>(&'w mut self, function: F) -> F::Output {
        const { refuse_aliases::<L, P>() };
        let cx = Context { engine: self, frame: ptr::dangling_mut() };
        // SAFETY: The engine is borrowed exclusively for `'w`, and the parameters neither alias nor
        // look at the frame.
        function.call(unsafe { P::fetch(&mut Visit { cx, seat: Seat::PLAIN }) })
    }

    #[inline]
    pub fn state<S: TrackedState<L> + State>(&self) -> S {
        *self.states.as_ref()[S::ID.0].current.value()
    }

    #[inline]
    pub fn set_state<S: TrackedState<L> + State>(&mut self, state: S) {
        NextState::new(&mut self.states.as_mut()[S::ID.0].request).set(state);
    }

    #[inline]
    pub fn send<E: ExternEvent<L>>(&mut self, event: E) -> Result<(), Full<E>> {
        // SAFETY: The storage is borrowed exclusively.
        unsafe { (*E::channel(&raw mut self.storage)).send(event) }
    }

    #[inline]
    pub fn events<E: ExternEvent<L>>(&self) -> &[E] {
        // SAFETY: The channel is only read.
        unsafe { (*E::channel(ptr::from_ref(&self.storage).cast_mut())).upcoming() }
    }

    #[inline]
    pub fn submit<C: ExternCommand<L>>(&mut self, command: C) -> Result<(), Full<C>> {
        let spec = const { command_spec::<L, C>() };
        // SAFETY: The queue and the log are borrowed exclusively.
        let mut writer = unsafe {
            let log = Order::log(&raw mut self.order, None);
            Queue::writer(C::queue(&raw mut self.storage), (spec.tag, spec.overflow), log)
        };
        writer.try_push(command)
    }
}
