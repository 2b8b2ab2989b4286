//! Makes a system's parameters from slots that were bound at run time, for the dynamic loop and
//! for a `gameloop!`'s twin.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use crate::blueprint::{SlotId, StateId};
use crate::channel::CommandWriter;
use crate::channel::EventReader;
use crate::channel::EventWriter;
use crate::channel::{CommandKind, CommandLog, Events, Heap, Queue, Selection};
use crate::frame::{Decision, Frame};
use crate::param::{Command, Event, Resource, Source, TrackedState};
use crate::state::NextState;
use crate::state::State;
use crate::state::{StateCell, Transition};
use crate::system::{Returns, ShouldRun};

pub(crate) type Log = CommandLog<Heap, Heap, alloc::vec::Vec<CommandKind>>;

/// Calls the function at the pointer. Only a condition's result means anything.
pub(crate) type Shim = unsafe fn(*mut (), &mut Arguments) -> ShouldRun;

/// A `*mut T` for any `T`, sized or not.
#[derive(Clone, Copy)]
pub(crate) struct Address(MaybeUninit<[*mut (); 2]>);

impl Address {
    pub(crate) const UNSET: Self = Self(MaybeUninit::uninit());

    pub(crate) fn of<T: ?Sized>(pointer: *mut T) -> Self {
        const { assert!(size_of::<*mut T>() <= size_of::<Self>()) };
        let mut address = Self::UNSET;
        // SAFETY: There is room, and a pointer's alignment.
        unsafe { address.0.as_mut_ptr().cast::<*mut T>().write(pointer) };
        address
    }

    /// # Safety
    ///
    /// It was made from a `*mut T`.
    #[inline]
    pub(crate) unsafe fn get<T: ?Sized>(&self) -> *mut T {
        // SAFETY: `of` wrote a `*mut T` here.
        unsafe { self.0.as_ptr().cast::<*mut T>().read() }
    }
}

/// Where one parameter comes from. Each kind of parameter reads only the fields that it needs.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub(crate) slot: SlotId,
    pub(crate) state: StateId,
    pub(crate) selection: Selection,
    pub(crate) local: *mut (),
}

impl Binding {
    pub(crate) fn to(slot: SlotId) -> Self {
        Self {
            slot,
            state: StateId(0),
            selection: Selection::Visible,
            local: core::ptr::null_mut(),
        }
    }
}

/// The parts of the world that parameters point into, and the frame.
#[derive(Clone, Copy)]
pub(crate) struct Sources {
    pub(crate) addresses: *const Address,
    pub(crate) states: *mut StateCell,
    pub(crate) log: *mut Log,
    /// A `Frame<(), O>`.
    pub(crate) frame: *mut (),
}

/// What systems are called with, one call at a time.
pub struct Arguments {
    sources: Sources,
    next: *const Binding,
    repeated: bool,
    pub(crate) side_log: Option<usize>,
    /// A handler's queue, or a listener's event.
    pub(crate) payload: *mut (),
    pub(crate) failed: bool,
    #[cfg(feature = "parallel")]
    pub(crate) failure: Option<crate::frame::Failure>,
}

impl Arguments {
    #[inline]
    pub(crate) fn new(sources: Sources) -> Self {
        Self {
            sources,
            next: core::ptr::null(),
            repeated: false,
            side_log: None,
            payload: core::ptr::null_mut(),
            failed: false,
            #[cfg(feature = "parallel")]
            failure: None,
        }
    }

    /// Turns to the parameters of the system that is about to be called.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a debug build would pay for a call")]
    pub(crate) fn begin_call(&mut self, bindings: &[Binding], decision: Decision) {
        (self.next, self.repeated) = (bindings.as_ptr(), decision == Decision::Again);
    }

    #[inline]
    unsafe fn take<T: ?Sized>(&mut self) -> (Binding, *mut T) {
        // SAFETY: There is a binding for each parameter, and its slot holds a `T`.
        unsafe {
            let binding = self.next.read();
            self.next = self.next.add(1);
            (binding, (*self.sources.addresses.add(binding.slot.0)).get())
        }
    }

    /// # Safety
    ///
    /// The system is the handler of `C`, and has made no writer yet.
    #[inline]
    pub(crate) unsafe fn command<C>(&mut self) -> C {
        // SAFETY: A handler's payload is its queue, which no writer borrows yet.
        let queue = unsafe { &mut *self.payload.cast::<Queue<C>>() };
        // SAFETY: A handler is called for the log's next tag.
        unsafe {
            queue.release_one();
            CommandLog::take(self.sources.log, queue.record_size())
        }
    }

    /// # Safety
    ///
    /// The system is a listener of `E`, and `'a` ends with the call.
    #[inline]
    pub(crate) unsafe fn event<'a, E>(&self) -> &'a E {
        // SAFETY: A listener's payload is a pending `E`, which stays put while listeners run.
        unsafe { &*self.payload.cast() }
    }

    /// # Safety
    ///
    /// The loop's `update` returns `O`, and this is the loop's own thread.
    #[inline]
    pub(crate) unsafe fn finish<O>(&mut self, result: impl Returns<O>) {
        if result.failed() {
            self.failed = true;
            // SAFETY: `frame` is a `Frame<(), O>`, and only this thread uses it.
            result.record(unsafe { &mut (*self.sources.frame.cast::<Frame<(), O>>()).outcome });
        }
    }

    /// Like [`finish`](Self::finish), for a system that may be on another thread.
    ///
    /// # Safety
    ///
    /// The loop's `update` returns `O`.
    #[inline]
    pub(crate) unsafe fn finish_job<O>(&mut self, result: impl Returns<O> + Send + 'static) {
        #[cfg(feature = "parallel")]
        {
            self.failure = crate::frame::Failure::of::<(), O, _>(result);
        }
        #[cfg(not(feature = "parallel"))]
        // SAFETY: The loop returns `O`, and without the feature there is no other thread.
        unsafe {
            self.finish(result);
        }
    }
}

/// Each method takes the next binding, and ignores what the lookup traits say of `L`'s own layout.
impl<L, X> Source<L, X> for Arguments {
    #[inline]
    unsafe fn value<T: ?Sized + Resource<L, X>>(&mut self) -> *mut T {
        // SAFETY: A borrow is bound to the slot that holds its `T`.
        unsafe { self.take::<T>().1 }
    }

    #[inline]
    unsafe fn reader<'w, E: Event<L>>(&mut self) -> EventReader<'w, E> {
        // SAFETY: A reader is bound to the channel of its event.
        let (binding, channel) = unsafe { self.take::<Events<E>>() };
        // SAFETY: No action runs during a system, and a cursor is bound to one parameter alone.
        unsafe {
            match binding.selection {
                Selection::Visible if !self.repeated => Events::visible_reader(channel),
                selection => rare_reader(channel, selection, self.repeated),
            }
        }
    }

    #[inline]
    unsafe fn event_writer<'w, E: Event<L>>(&mut self) -> EventWriter<'w, E> {
        // SAFETY: A writer is bound to the channel of its event, and the checker allows one at a time.
        unsafe { Events::writer(self.take::<Events<E>>().1) }
    }

    #[inline]
    unsafe fn command_writer<'w, C: Command<L>>(&mut self) -> CommandWriter<'w, C> {
        // SAFETY: A writer is bound to the queue of its command, the checker allows one at a time,
        // and systems that run at once have different side logs.
        unsafe {
            let head = CommandLog::head_for_writer(self.sources.log, self.side_log);
            Queue::writer(self.take::<Queue<C>>().1, head, self.side_log.is_some())
        }
    }

    #[inline]
    unsafe fn next_state<'w, S: TrackedState<L> + State>(&mut self) -> NextState<'w, S> {
        // SAFETY: The binding names the cell of `S`, and the checker allows one request at a time.
        unsafe {
            let state = self.take::<S>().0.state;
            NextState::new(&mut (*self.sources.states.add(state.0)).request)
        }
    }

    #[inline]
    unsafe fn transition<S: TrackedState<L> + State>(&mut self) -> Transition<S> {
        // SAFETY: The binding names the cell of `S`. Its request, which a `NextState` may be
        // borrowing, is not read.
        Transition::new(unsafe { (*self.sources.states.add(self.take::<S>().0.state.0)).ends })
    }

    #[inline]
    unsafe fn local<T>(&mut self) -> *mut T {
        // SAFETY: There is a binding for each parameter, and a `Local`'s has its value.
        unsafe {
            self.next = self.next.add(1);
            (*self.next.sub(1)).local.cast()
        }
    }

    #[inline]
    unsafe fn skip(&mut self, count: usize) {
        // SAFETY: There is a binding for each claim.
        self.next = unsafe { self.next.add(count) };
    }
}

/// Kept apart, so that the usual reader stays small enough to inline.
///
/// # Safety
///
/// As for [`Events::reader`].
#[inline(never)]
unsafe fn rare_reader<'w, E>(
    channel: *mut Events<E>,
    selection: Selection,
    repeated: bool,
) -> EventReader<'w, E> {
    match selection {
        // Only a stream can have more for a system that runs again.
        Selection::Visible | Selection::Shown | Selection::ShownSince(_) if repeated => {
            EventReader::new(&[])
        }
        // SAFETY: The caller vouches for the channel and the cursor.
        _ => unsafe { Events::reader(channel, selection) },
    }
}
