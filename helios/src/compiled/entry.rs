//! Turns a listed function into its line of the blueprint and the code that calls it.
//!
//! Both come from one inference on one copy of the user's tokens, so the system that is checked is
//! the system that runs. The calls are constants, and compile to direct, inlined ones.

use core::marker::PhantomData;

mod shims;
#[cfg(feature = "dynamic")]
mod twin_shims;

use super::arguments::Arguments;
use super::uses::{Params, UsesOf};
use super::{Context, Loop};
use crate::blueprint::{Allow, Guard, NodeId, Place, SlotId, System, SystemId, Use};
use crate::frame::Failure;
use crate::param::{Command, CrossesThreads, Event};
use crate::system::{Answer, Receives, Returns, ShouldRun, Signature};
use crate::util::each;

type Shim<L, R = ()> = unsafe fn(&mut Arguments<L>) -> R;

pub struct Call<L: Loop> {
    code: Code<L>,
    /// The same call for the dynamic twin. It is compiled only if there is one.
    #[cfg(feature = "dynamic")]
    bound: crate::binding::Shim,
}

macro_rules! call {
    ($code:expr, $bound:expr) => {
        Call {
            code: $code,
            #[cfg(feature = "dynamic")]
            bound: $bound,
        }
    };
}

enum Code<L: Loop> {
    System(Shim<L>),
    Condition(Shim<L, ShouldRun>),
    Listener(unsafe fn(Context<L>, *const ())),
    Job(Shim<L, Option<Failure>>),
    /// Fills an array until the real calls are copied in.
    Vacant,
}

macro_rules! accessors {
    ($($name:ident: $variant:ident -> $type:ty,)*) => {$(
        pub(super) const fn $name(&self) -> $type {
            let Code::$variant(shim) = self.code else { unreachable!() };
            shim
        }
    )*};
}

impl<L: Loop> Call<L> {
    accessors! {
        system: System -> Shim<L>,
        condition: Condition -> Shim<L, ShouldRun>,
        listener: Listener -> unsafe fn(Context<L>, *const ()),
        job: Job -> Shim<L, Option<Failure>>,
    }

    #[cfg(feature = "dynamic")]
    pub(crate) const fn bound(&self) -> crate::binding::Shim {
        self.bound
    }

    #[cfg(feature = "dynamic")]
    pub(crate) const fn is_job(&self) -> bool {
        matches!(self.code, Code::Job(_))
    }
}

impl<L: Loop> Clone for Call<L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L: Loop> Copy for Call<L> {}

impl<L: Loop> Clone for Code<L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L: Loop> Copy for Code<L> {}

pub struct Entry<L: Loop> {
    system: System<'static>,
    call: Call<L>,
}

impl<L: Loop> Entry<L> {
    const VACANT: Self =
        Self::new::<()>(Place::Startup, "", &[], call!(Code::Vacant, |_, _| ShouldRun::No));

    const fn new<F>(place: Place, name: &'static str, uses: &'static [Use], call: Call<L>) -> Self {
        assert!(size_of::<F>() == 0, "a system is a function or a closure, not a function pointer");
        Self { system: System::new(name, place, uses), call }
    }

    #[must_use]
    pub const fn allow(mut self, allow: Allow) -> Self {
        self.system.allow = allow;
        self
    }

    #[must_use]
    pub const fn guard(mut self, guard: Guard) -> Self {
        self.system.guard = Some(guard);
        self
    }

    #[must_use]
    pub const fn holds(mut self, events: &'static [SlotId]) -> Self {
        self.system.holds = events;
        self
    }

    #[must_use]
    pub const fn repeats(mut self, first: SystemId) -> Self {
        self.system.repeats = Some(first);
        self
    }

    #[must_use]
    pub const fn after(mut self, systems: &'static [SystemId]) -> Self {
        self.system.after = systems;
        self
    }
}

macro_rules! column {
    ($(#[$doc:meta])* $name:ident: $field:ident -> $type:ty) => {
        $(#[$doc])*
        pub const fn $name<L: Loop, const N: usize>(chunks: &[&[Entry<L>]]) -> [$type; N] {
            let (mut column, mut len) = ([Entry::<L>::VACANT.$field; N], 0);
            each!(chunk in chunks => {
                each!(entry in *chunk => {
                    column[len] = entry.$field;
                    len += 1;
                });
            });
            column
        }
    };
}

column!(
    /// Entries come in chunks, because type-checking one long list takes more than linear time.
    systems: system -> System<'static>
);
column!(calls: call -> Call<L>);

/// Lists the systems of the loop `L`, which is lent `X` and whose `update` returns `O`.
///
/// It is invariant in every lifetime, so that systems are checked against exactly these lifetimes.
#[expect(clippy::type_complexity)]
pub struct Lister<'w, L, X, O>(PhantomData<fn(&'w (), L, X, O) -> (&'w (), L, X, O)>);

impl<'w, L: Loop, X, O> Lister<'w, L, X, O> {
    pub const NEW: Self = Self(PhantomData);

    pub const fn system<F, P>(place: Place, name: &'static str, _: F) -> Entry<L>
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Params<'w, L, X>,
    {
        let call = call!(Code::System(Self::call_system::<F, P>), Self::bound_system::<F, P>);
        Entry::new::<F>(place, name, UsesOf::<L, X, P>::ALL, call)
    }

    pub const fn parallel<F, P>(place: Place, name: &'static str, _: F) -> Entry<L>
    where
        F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
        P: Params<'w, L, X> + CrossesThreads,
    {
        let call = call!(Code::Job(Self::call_job::<F, P>), Self::bound_job::<F, P>);
        Entry::new::<F>(place, name, UsesOf::<L, X, P>::ALL, call)
    }

    pub const fn condition<F, P>(pass: NodeId, name: &'static str, _: F) -> Entry<L>
    where
        F: Copy + Signature<P, Output: Answer>,
        P: Params<'w, L, X>,
    {
        let call =
            call!(Code::Condition(Self::call_condition::<F, P>), Self::bound_condition::<F, P>);
        Entry::new::<F>(Place::Condition(pass), name, UsesOf::<L, X, P>::ALL, call)
    }

    pub const fn handler<C, F, P, At>(name: &'static str, _: F) -> Entry<L>
    where
        C: Command<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Params<'w, L, X>>,
    {
        let call = call!(
            Code::System(Self::call_handler::<C, F, P, At>),
            Self::bound_handler::<C, F, P, At>
        );
        Entry::new::<F>(Place::Handler(C::KEY.slot()), name, UsesOf::<L, X, P::Rest>::ALL, call)
    }

    pub const fn listener<E, F, P, At>(name: &'static str, _: F) -> Entry<L>
    where
        E: Event<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<&'w E, At, Rest: Params<'w, L, X>>,
    {
        let call = call!(
            Code::Listener(Self::call_listener::<E, F, P, At>),
            Self::bound_listener::<E, F, P, At>
        );
        Entry::new::<F>(Place::Listener(E::KEY.slot()), name, UsesOf::<L, X, P::Rest>::ALL, call)
    }
}
