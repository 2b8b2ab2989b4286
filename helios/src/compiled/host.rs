//! What the host can do to a loop between frames. The generated type's methods forward to these.

use core::ptr;

use super::arguments::{Arguments, CallSite};
use super::uses::UsesOf;
use super::{Context, Engine, Loop};
use crate::analysis::aliased;
use crate::channel::{CommandLog, Full};
use crate::param::{Command, Event, HostCall, HostParam, NothingLent, Owned, Param, TrackedState};
use crate::state::{NextState, State};
use crate::system::Signature;
use crate::time::Time;

/// An event that the host can send and read.
///
/// # Safety
///
/// It is declared as an `extern` event.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an `extern` event of `{L}`",
    label = "the host can send and read only `extern` events",
    note = "declare it as `events {{ extern frame {Self}[64] }}`",
    note = "if a plugin owns it, write `events {{ amend extern {Self} }}`"
)]
pub unsafe trait ExternEvent<L: Loop>: Event<L> {}

/// A command that the host can submit.
///
/// # Safety
///
/// It is declared as an `extern` command.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an `extern` command of `{L}`",
    label = "the host can submit only `extern` commands",
    note = "declare it as `commands {{ extern {Self}[64] }}`",
    note = "if a plugin owns it, write `commands {{ amend extern {Self} }}`"
)]
pub unsafe trait ExternCommand<L: Loop>: Command<L> {}

/// Refuses a function for `run` whose parameters alias. Being generic, it fails in a build rather
/// than in `cargo check`.
pub(crate) const fn refuse_aliases<'w, L: Loop, P: Param<'w, L, NothingLent>>() {
    assert!(
        !aliased(UsesOf::<L, NothingLent, (), P>::SUMMARY.uses),
        "the function given to `run` takes `&mut T` beside another borrow of `T`; take it once"
    );
}

impl<L: Loop> Engine<L> {
    #[inline]
    pub fn resource<T: Owned<L>>(&self) -> &T {
        // SAFETY: The resource is a field of the storage, and is only read.
        unsafe { &*T::find(ptr::from_ref(&self.storage).cast_mut().cast()) }
    }

    #[inline]
    pub fn resource_mut<T: Owned<L>>(&mut self) -> &mut T {
        // SAFETY: The resource is a field of the storage, which is borrowed exclusively.
        unsafe { &mut *T::find((&raw mut self.storage).cast()) }
    }

    #[inline]
    pub fn time(&self) -> &Time {
        &self.internals().time
    }

    #[inline]
    pub fn run<'w, F: Signature<P>, P: HostParam<'w, L, HostCall<F, P>>>(
        &'w mut self,
        function: F,
    ) -> F::Output {
        const { refuse_aliases::<L, P>() };
        let cx = Context { engine: self, frame: ptr::dangling_mut(), watch: () };
        let call = || {
            // SAFETY:
            // - The engine is borrowed exclusively for `'w`.
            // - `refuse_aliases` has made sure that the parameters do not alias.
            // - A `HostParam` is no lent value, reader or `Local`, so it uses neither the frame nor the site.
            function.call(unsafe {
                <P as Param<L, NothingLent>>::fetch(&mut Arguments { cx, site: CallSite::PLAIN })
            })
        };
        match const { P::NEEDS.editing() } {
            // SAFETY: The engine is borrowed exclusively, and a function that edits keeps no parameter.
            Some(store) => unsafe { store.directly((store.find)(cx.engine.cast()), call) },
            None => call(),
        }
    }

    #[inline]
    pub fn state<S: TrackedState<L> + State>(&self) -> S {
        *self.internals().states.as_ref()[S::ID.0].shown.value()
    }

    #[inline]
    pub fn set_state<S: TrackedState<L> + State>(&mut self, state: S) {
        NextState::new(&mut self.internals_mut().states.as_mut()[S::ID.0].request).set(state);
    }

    #[inline]
    pub fn send<E: ExternEvent<L>>(&mut self, event: E) -> Result<(), Full<E>> {
        // SAFETY: The channel is a field of the storage, which is borrowed exclusively.
        unsafe { (*E::channel((&raw mut self.storage).cast())).send(event) }
    }

    #[inline]
    pub fn events<E: ExternEvent<L>>(&self) -> &[E] {
        // SAFETY: The channel is a field of the storage, which is borrowed. It is only read.
        unsafe { (*E::channel(ptr::from_ref(&self.storage).cast_mut().cast())).upcoming() }
    }

    #[inline]
    pub fn submit<C: ExternCommand<L>>(&mut self, command: C) -> Result<(), Full<C>> {
        self.push_command(command)
    }

    /// Queues any command. The analysis expects only `extern` ones to be added between frames, so this
    /// is for those, and for the ones that a load puts back.
    #[inline]
    pub(crate) fn push_command<C: Command<L>>(&mut self, command: C) -> Result<(), Full<C>> {
        // SAFETY: The queue and the log are of this loop, and are borrowed exclusively.
        unsafe {
            let engine = &raw mut *self;
            let head = CommandLog::head_for_writer(&raw mut (*L::internals(engine)).log, None);
            (*C::queue(engine.cast())).submit(head, command)
        }
    }
}
