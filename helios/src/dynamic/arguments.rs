//! Makes a system's parameters from the slots that they were bound to.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use crate::channel::{Events, Heap, Order, Queue, Sight};
use crate::plan::{Overflow, SlotId, StateId, Tag};
use crate::system::{Frame, Returns};
use crate::transition::StateCell;
use crate::{CommandWriter, EventReader, EventWriter, NextState, State};

/// A `*mut T` for any `T`, sized or not.
#[derive(Clone, Copy)]
pub(super) struct Address(MaybeUninit<[*mut (); 2]>);

impl Address {
    pub(super) const UNSET: Self = Self(MaybeUninit::uninit());

    pub(super) fn of<T: ?Sized>(pointer: *mut T) -> Self {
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
    pub(super) unsafe fn get<T: ?Sized>(&self) -> *mut T {
        // SAFETY: By the contract.
        unsafe { self.0.as_ptr().cast::<*mut T>().read() }
    }
}

/// Where one parameter comes from. Each kind of parameter reads only the fields that it needs.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub(super) slot: SlotId,
    pub(super) state: StateId,
    pub(super) sight: Sight,
    pub(super) overflow: Overflow,
    pub(super) tag: Tag,
}

impl Binding {
    pub(super) fn to(slot: SlotId) -> Self {
        let (sight, overflow) = (Sight::Everything, Overflow::Panic);
        Self { slot, state: StateId(0), sight, overflow, tag: Tag(0) }
    }
}

/// The parts of the world that parameters point into, and the frame.
#[derive(Clone, Copy)]
pub(super) struct Sources {
    pub(super) addresses: *const Address,
    pub(super) states: *mut StateCell,
    pub(super) order: *mut Order<Heap, Heap>,
    /// A `Frame<(), O>`.
    pub(super) frame: *mut (),
}

/// One call of a system.
///
/// Each method that makes a parameter takes the next binding. Its contract is that this binding is
/// for such a parameter, that the checker has passed the system, and that `'a` ends with the call.
pub struct Arguments {
    sources: Sources,
    next: *const Binding,
    pub(super) repeated: bool,
    pub(super) side_log: Option<usize>,
    /// A handler's queue, or a listener's event.
    pub(super) payload: *mut (),
    pub(super) failed: bool,
    #[cfg(feature = "parallel")]
    pub(super) failure: Option<crate::system::Failure>,
}

impl Arguments {
    #[inline]
    pub(super) fn new(sources: Sources, bindings: &[Binding]) -> Self {
        Self {
            sources,
            next: bindings.as_ptr(),
            repeated: false,
            side_log: None,
            payload: core::ptr::null_mut(),
            failed: false,
            #[cfg(feature = "parallel")]
            failure: None,
        }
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

    #[inline]
    pub(crate) unsafe fn borrow<'a, T: ?Sized>(&mut self) -> &'a T {
        // SAFETY: By the contract.
        unsafe { &*self.take::<T>().1 }
    }

    #[inline]
    pub(crate) unsafe fn borrow_mut<'a, T: ?Sized>(&mut self) -> &'a mut T {
        // SAFETY: By the contract.
        unsafe { &mut *self.take::<T>().1 }
    }

    #[inline]
    pub(crate) unsafe fn reader<'a, E>(&mut self) -> EventReader<'a, E> {
        // SAFETY: By the contract.
        let (binding, channel) = unsafe { self.take::<Events<E>>() };
        if self.repeated {
            return EventReader::new(&[]);
        }
        // SAFETY: By the contract.
        unsafe { Events::reader(channel, binding.sight) }
    }

    #[inline]
    pub(crate) unsafe fn event_writer<'a, E>(&mut self) -> EventWriter<'a, E> {
        // SAFETY: By the contract.
        unsafe {
            let (binding, channel) = self.take::<Events<E>>();
            Events::writer(channel, binding.overflow)
        }
    }

    #[inline]
    pub(crate) unsafe fn command_writer<'a, C>(&mut self) -> CommandWriter<'a, C> {
        // SAFETY: By the contract, and systems that run at once have different side logs.
        unsafe {
            let (binding, queue) = self.take::<Queue<C>>();
            let log = Order::log(self.sources.order, self.side_log);
            Queue::writer(queue, (binding.tag, binding.overflow), log)
        }
    }

    #[inline]
    pub(crate) unsafe fn next_state<'a, S: State>(&mut self) -> NextState<'a, S> {
        // SAFETY: By the contract.
        unsafe {
            let state = self.take::<S>().0.state;
            NextState::new(&mut (*self.sources.states.add(state.0)).request)
        }
    }

    /// # Safety
    ///
    /// The system is the handler of `C`, and has made no writer yet.
    #[inline]
    pub(crate) unsafe fn command<C>(&mut self) -> C {
        // SAFETY: By the contract.
        let queue = unsafe { &mut *self.payload.cast::<Queue<C>>() };
        queue.begin_batch();
        // SAFETY: A handler is called for a tag, and each tag stands for a waiting command.
        unsafe { queue.pop(true) }
    }

    /// # Safety
    ///
    /// The system is a listener of `E`, and `'a` ends with the call.
    #[inline]
    pub(crate) unsafe fn event<'a, E>(&self) -> &'a E {
        // SAFETY: By the contract.
        unsafe { &*self.payload.cast() }
    }

    /// # Safety
    ///
    /// The loop's `update` returns `O`, and this is the loop's own thread.
    #[inline]
    pub(crate) unsafe fn finish<O>(&mut self, result: impl Returns<O>) {
        if result.failed() {
            self.failed = true;
            // SAFETY: By the contract.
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
            self.failure = crate::system::Failure::of::<(), O, _>(result);
        }
        #[cfg(not(feature = "parallel"))]
        // SAFETY: By the contract, and without the feature there is no other thread.
        unsafe {
            self.finish(result);
        }
    }
}
