//! The declarations of events and commands.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::Invariant;
use super::argument::{Handled, Heard, Parameters};
use super::function::{Callable, Function};
use super::mask::TypedMask;
use super::system::Entry;
use crate::blueprint::{CommandSpec, EventSpec, Overflow, Scope, Tag};
use crate::state::{State, StateMask};
use crate::system::{Receives, Returns, Signature};

/// The declaration of the event `E`, in a loop whose `update` returns `O`.
///
/// Write `Event::<Hit>::pass(64)`, or `Event::<Hit, _>::pass(64)` if the loop is fallible.
#[must_use]
pub struct Event<E, O = ()> {
    pub(super) spec: EventSpec,
    pub(super) within: Option<TypedMask>,
    pub(super) listeners: Vec<Entry>,
    types: Invariant<(E, O)>,
}

impl<E: 'static, O> Event<E, O> {
    /// Visible from the next `PassEvents` commit until the one after it, or the phase's end.
    pub fn pass(capacity: usize) -> Self {
        Self::new(Scope::Pass, capacity)
    }

    /// Visible throughout the next phase.
    pub fn phase(capacity: usize) -> Self {
        Self::new(Scope::Phase, capacity)
    }

    /// Visible throughout the next frame.
    pub fn frame(capacity: usize) -> Self {
        Self::new(Scope::Frame, capacity)
    }

    /// Given to each reader the next time that it runs, with no commit point in between.
    pub fn stream(capacity: usize) -> Self {
        Self::new(Scope::Stream, capacity)
    }

    /// Delivered to its [listeners](Self::listener) after each flush.
    pub fn immediate(capacity: usize) -> Self {
        Self::new(Scope::Immediate, capacity)
    }

    fn new(scope: Scope, capacity: usize) -> Self {
        Self {
            spec: EventSpec::new::<E>(scope, capacity),
            within: None,
            listeners: Vec::new(),
            types: PhantomData,
        }
    }

    /// For a frame or stream event: lets the host `send` and read it.
    pub fn external(mut self) -> Self {
        self.spec.external = true;
        self
    }

    /// For a frame or stream event: keeps each one until every reader has run.
    pub fn hold(mut self) -> Self {
        self.spec.hold = true;
        self
    }

    /// For a frame or stream event: discards all of them whenever the state enters or leaves `states`.
    pub fn only_in<S: State>(mut self, states: impl Into<StateMask<S>>) -> Self {
        self.within = Some(states.into().into());
        self
    }

    /// Makes a full channel allocate, rather than panic.
    pub fn grow_when_full(mut self) -> Self {
        self.spec.overflow = Overflow::Grow;
        self
    }

    /// Makes a full channel drop and count the new event, rather than panic.
    pub fn drop_when_full(mut self) -> Self {
        self.spec.overflow = Overflow::Drop;
        self
    }

    /// Permits readers that can never see it.
    pub fn allow_empty_readers(mut self) -> Self {
        self.spec.allow.empty_readers = true;
        self
    }

    /// Permits writers that reach no reader.
    pub fn allow_lost_events(mut self) -> Self {
        self.spec.allow.lost_events = true;
        self
    }

    /// Permits one event to reach two listings of the same function.
    pub fn allow_repeated_events(mut self) -> Self {
        self.spec.allow.repeated_events = true;
        self
    }

    /// For an immediate event: adds a listener, which takes `&E` first or right after a `&mut`.
    pub fn listener<F, P, At>(mut self, listener: F) -> Self
    where
        F: Signature<P> + Callable<P::With<Heard<E>>, Output: Returns<O>>,
        P: Receives<&'static E, At, With<Heard<E>>: Parameters>,
    {
        self.listeners.push(Entry::new(Function::system::<O, F, P::With<Heard<E>>>(listener)));
        self
    }

    /// Starts the `Local`s of the listener added last again whenever the state enters `states`.
    pub fn listener_reset<S: State>(mut self, states: impl Into<StateMask<S>>) -> Self {
        if let Some(listener) = self.listeners.last_mut() {
            listener.resets.push(states.into().into());
        }
        self
    }
}

/// The declaration of the command `C`, in a loop whose `update` returns `O`.
///
/// Write `Command::<Heal>::new(64, heal)`, or `Command::<Heal, _>::new(..)` if the loop is fallible.
#[must_use]
pub struct Command<C, O = ()> {
    pub(super) spec: CommandSpec,
    pub(super) handler: Entry,
    types: Invariant<(C, O)>,
}

impl<C: 'static, O> Command<C, O> {
    /// `handler` takes the command by value, first or right after a `&mut`.
    pub fn new<F, P, At>(capacity: usize, handler: F) -> Self
    where
        F: Signature<P> + Callable<P::With<Handled<C>>, Output: Returns<O>>,
        P: Receives<C, At, With<Handled<C>>: Parameters>,
    {
        let spec = CommandSpec::new::<C>(Tag(0), capacity);
        let handler = Entry::new(Function::system::<O, F, P::With<Handled<C>>>(handler));
        Self { spec, handler, types: PhantomData }
    }

    /// Lets the host `submit` it.
    pub fn external(mut self) -> Self {
        self.spec.external = true;
        self
    }

    /// Makes a full queue allocate, rather than panic.
    pub fn grow_when_full(mut self) -> Self {
        self.spec.overflow = Overflow::Grow;
        self
    }

    /// Starts its handler's `Local`s again whenever the state enters `states`.
    pub fn reset<S: State>(mut self, states: impl Into<StateMask<S>>) -> Self {
        self.handler.resets.push(states.into().into());
        self
    }

    /// Permits its handler to push events that reach no reader.
    pub fn allow_lost_events(mut self) -> Self {
        self.handler.allow.lost_events = true;
        self
    }
}

impl<E, O> fmt::Debug for Event<E, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Event").field(&core::any::type_name::<E>()).finish()
    }
}

impl<C, O> fmt::Debug for Command<C, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Command").field(&core::any::type_name::<C>()).finish()
    }
}
