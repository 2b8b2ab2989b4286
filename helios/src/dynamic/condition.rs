use alloc::rc::Rc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Not;

use super::argument::Parameters;
use super::function::{AlreadyBoxed, Callable, Function, Identity};
use super::mask::TypedMask;
use crate::blueprint::{Allow, Term};
use crate::param::TypeKey;
use crate::system::{Answer, Signature};

/// A system that returns `bool` or [`ShouldRun`](crate::ShouldRun), or a combination of those that
/// return `bool`. `!` negates it.
///
/// Within a pass, one function is evaluated once however many systems it guards. So are the clones
/// of one `Condition`.
#[derive(Clone)]
#[must_use]
pub struct Condition {
    pub(crate) terms: Vec<Term<Leaf>>,
}

/// One function of a condition. Only a twin's has options of its own.
#[derive(Clone)]
pub(crate) struct Leaf {
    pub(crate) function: Rc<Function>,
    pub(crate) identity: Identity,
    pub(crate) allow: Allow,
    pub(crate) holds: Vec<TypeKey>,
    pub(crate) resets: Vec<TypedMask>,
}

impl Condition {
    /// Boxes a function.
    pub fn new<F, P: Parameters>(function: F) -> Self
    where
        F: Signature<P> + Callable<P, Output: Answer>,
    {
        let function = Rc::new(Function::condition::<F, P>(function));
        let identity = match size_of::<F>() {
            0 => Identity::Type(core::any::TypeId::of::<F>()),
            _ => Identity::Allocation(Rc::as_ptr(&function)),
        };
        let leaf = Leaf {
            function,
            identity,
            allow: Allow::NOTHING,
            holds: Vec::new(),
            resets: Vec::new(),
        };
        Self { terms: alloc::vec![Term::Condition(leaf)] }
    }

    /// `self && other`: the second is evaluated only if the first holds.
    pub fn and<M>(self, other: impl IntoCondition<M>) -> Self {
        self.join(Term::And, other.into_condition())
    }

    /// `self || other`: the second is evaluated only if the first does not hold.
    pub fn or<M>(self, other: impl IntoCondition<M>) -> Self {
        self.join(Term::Or, other.into_condition())
    }

    fn join(self, operator: Term<Leaf>, other: Self) -> Self {
        Self { terms: [operator].into_iter().chain(self.terms).chain(other.terms).collect() }
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(mut self) -> Self {
        if let [Term::Not, ..] = self.terms[..] {
            self.terms.remove(0);
        } else {
            self.terms.insert(0, Term::Not);
        }
        self
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("Condition");
        for leaf in self.terms.iter().filter_map(Term::condition) {
            tuple.field(&leaf.function.name);
        }
        tuple.finish()
    }
}

/// A function that is a condition, or a [`Condition`]. `Marker` is inferred.
pub trait IntoCondition<Marker> {
    /// Boxes it, unless it is boxed already.
    fn into_condition(self) -> Condition;
}

impl IntoCondition<AlreadyBoxed> for Condition {
    fn into_condition(self) -> Self {
        self
    }
}

impl<F, P: Parameters> IntoCondition<fn(P)> for F
where
    F: Signature<P> + Callable<P, Output: Answer>,
{
    fn into_condition(self) -> Condition {
        Condition::new(self)
    }
}
