//! A system, with the settings that an entry of `gameloop!` can have.

use alloc::rc::Rc;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::argument::Parameters;
use super::condition::{Condition, IntoCondition};
use super::function::{AlreadyBoxed, Callable, Function};
use super::mask::TypedMask;
use super::path::{CLOSURE, abbreviates};
use crate::blueprint::Allow;
use crate::param::{CrossesThreads, TypeKey};
use crate::state::{State, StateMask};
use crate::system::{Returns, Signature};

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) function: Rc<Function>,
    pub(crate) name: &'static str,
    pub(crate) labels: Vec<&'static str>,
    pub(crate) before: Vec<&'static str>,
    pub(crate) after: Vec<&'static str>,
    /// For a twin, whose entries come in run order and have no labels: the positions of the earlier
    /// entries that this one waits for in a parallel pass.
    pub(crate) follows: Vec<usize>,
    pub(crate) condition: Option<Condition>,
    pub(crate) allow: Allow,
    pub(crate) holds: Vec<TypeKey>,
    pub(crate) resets: Vec<TypedMask>,
}

impl Entry {
    pub(crate) fn new(function: Function) -> Self {
        Self {
            name: function.name,
            labels: Vec::new(),
            function: Rc::new(function),
            before: Vec::new(),
            after: Vec::new(),
            follows: Vec::new(),
            condition: None,
            allow: Allow::NOTHING,
            holds: Vec::new(),
            resets: Vec::new(),
        }
    }

    pub(crate) fn has_label(&self, label: &str) -> bool {
        self.labels.contains(&label)
            || self.function.path.is_some_and(|path| abbreviates(label, path))
    }
}

/// A system with labels, constraints or a condition, for a loop whose `update` returns `O`.
///
/// Where none of these is needed, give the function itself. It may be a closure with captures.
#[must_use]
pub struct System<O = ()> {
    pub(crate) entry: Entry,
    outcome: super::Invariant<O>,
}

impl<O> System<O> {
    /// Boxes a function. Its path is a label, with as many modules as tell it from the others:
    /// `Audio::play`, `enemy::steer`. A closure has only the labels that it is given.
    pub fn new<F, P: Parameters>(function: F) -> Self
    where
        F: Signature<P> + Callable<P, Output: Returns<O>>,
    {
        Self { entry: Entry::new(Function::system::<O, F, P>(function)), outcome: PhantomData }
    }

    /// Boxes a function for a [parallel pass](super::Phase::parallel_pass), under the bounds that
    /// running on another thread needs.
    pub fn parallel<F, P: Parameters + CrossesThreads>(function: F) -> Self
    where
        F: Send + Signature<P> + Callable<P, Output: Returns<O> + Send + 'static>,
    {
        Self { entry: Entry::new(Function::job::<O, F, P>(function)), outcome: PhantomData }
    }

    /// Adds a label, which several systems may share. A closure also takes it as its name.
    pub fn label(mut self, label: &'static str) -> Self {
        if self.entry.name == CLOSURE {
            self.entry.name = label;
        }
        self.entry.labels.push(label);
        self
    }

    /// Runs it before the systems that have `label`.
    pub fn before(mut self, label: &'static str) -> Self {
        self.entry.before.push(label);
        self
    }

    /// Runs it after the systems that have `label`.
    pub fn after(mut self, label: &'static str) -> Self {
        self.entry.after.push(label);
        self
    }

    /// Runs it only when `condition` says so, in place of any earlier condition.
    pub fn run_if<M>(mut self, condition: impl IntoCondition<M>) -> Self {
        self.entry.condition = Some(condition.into_condition());
        self
    }

    /// Holds the frame or stream event `E` for this system and its condition while they are skipped.
    pub fn hold<E: 'static>(mut self) -> Self {
        self.entry.holds.push(TypeKey::of::<E>());
        self
    }

    /// Starts its `Local`s again, and its condition's, whenever the state enters `states`.
    pub fn reset<S: State>(mut self, states: impl Into<StateMask<S>>) -> Self {
        self.entry.resets.push(states.into().into());
        self
    }

    /// Permits it to see an event that another listing of its function sees too.
    pub fn allow_repeated_events(mut self) -> Self {
        self.entry.allow.repeated_events = true;
        self
    }

    /// Permits it to read an event that it can never see.
    pub fn allow_empty_readers(mut self) -> Self {
        self.entry.allow.empty_readers = true;
        self
    }

    /// Permits it to push events that reach no reader.
    pub fn allow_lost_events(mut self) -> Self {
        self.entry.allow.lost_events = true;
        self
    }
}

impl<O> fmt::Debug for System<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("System").field(&self.entry.name).finish()
    }
}

/// A function that is a system, or a [`System`]. `Marker` is inferred.
pub trait IntoSystem<O, Marker> {
    /// Boxes it, unless it is boxed already.
    fn into_system(self) -> System<O>;
}

impl<O> IntoSystem<O, AlreadyBoxed> for System<O> {
    fn into_system(self) -> Self {
        self
    }
}

impl<O, F, P: Parameters> IntoSystem<O, fn(P)> for F
where
    F: Signature<P> + Callable<P, Output: Returns<O>>,
{
    fn into_system(self) -> System<O> {
        System::new(self)
    }
}
