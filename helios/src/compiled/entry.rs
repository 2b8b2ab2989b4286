//! Turns a listed function into its line of the blueprint and the code that calls it.
//!
//! Both come from one inference on one copy of the user's tokens, so the system that is checked is
//! the system that runs. The calls are constants, and compile to direct, inlined ones.

use core::marker::PhantomData;

mod columns;
mod exchange;
mod listed;
mod shims;
#[cfg(feature = "dynamic")]
mod twin_shims;

pub use columns::{LocalsLayout, calls, systems};
pub use exchange::{Exports, import, own};
pub use listed::{MayCross, Stays};

use super::arguments::Arguments;
use super::uses::{Listing, ParallelParams, Params, UsesOf};
use super::{Context, Loop};
use crate::blueprint::{Allow, Guard, Mask, NodeId, Place, SlotId, System, SystemId, Term};
use crate::frame::Failure;
use crate::param::{Command, Event, Needs};
use crate::system::{Answer, IsBool, Receives, Returns, ShouldRun, Signature};

type Shim<L, R = ()> = unsafe fn(&mut Arguments<L>) -> R;

type ListenerShim<L> = unsafe fn(&mut Arguments<L>, *const ());

pub struct Call<L: Loop> {
    code: Code<L>,
    /// The same from only the engine, for a system that only borrows and cannot fail.
    pub(super) direct: Option<unsafe fn(*mut ())>,
    pub(crate) needs: &'static Needs,
    /// The masks of every `#[reset(..)]` that applies to it.
    pub(crate) resets: &'static [Mask],
    /// Where the `Local`s of the entries before it end.
    pub(super) locals_offset: usize,
    /// The same call for the dynamic twin. It is compiled only if there is one.
    #[cfg(feature = "dynamic")]
    bound: crate::binding::Shim,
}

macro_rules! call {
    ($code:expr, $bound:expr) => {
        Call {
            code: $code,
            direct: None,
            needs: &Needs::All(&[]),
            resets: &[],
            locals_offset: 0,
            #[cfg(feature = "dynamic")]
            bound: $bound,
        }
    };
}

enum Code<L: Loop> {
    System(Shim<L>),
    Condition(Shim<L, ShouldRun>),
    Listener(ListenerShim<L>),
    Job(Shim<L, Option<Failure>>),
    /// One of a plugin's list, until it is placed.
    Either(Shim<L>, listed::Job<L>),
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
        listener: Listener -> ListenerShim<L>,
        job: Job -> Shim<L, Option<Failure>>,
    }

    /// A constant is evaluated even in a branch that is not taken, so this one must not panic.
    pub(super) const fn directly(&self) -> unsafe fn(*mut ()) {
        match self.direct {
            Some(shim) => shim,
            None => |_| {},
        }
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

/// `By` is the [`Lister`] whose lifetimes and lent types it was checked against. A loop drops it only
/// once it has seen that they are its own, since a plugin could have used any.
pub struct Entry<L: Loop, By = ()> {
    system: System<'static>,
    call: Call<L>,
    has_locals: bool,
    by: PhantomData<By>,
}

impl<L: Loop, By> Clone for Entry<L, By> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L: Loop, By> Copy for Entry<L, By> {}

impl<L: Loop, By> Entry<L, By> {
    const VACANT: Self = Self::new::<()>(
        Place::Startup,
        "",
        Listing::NOTHING,
        call!(Code::Vacant, |_, _| ShouldRun::No),
    );

    const fn new<F>(place: Place, name: &'static str, listing: Listing, call: Call<L>) -> Self {
        assert!(size_of::<F>() == 0, "a system is a function or a closure, not a function pointer");
        let Listing { uses, needs, has_locals } = listing;
        Self {
            system: System::new(name, place, uses),
            call: Call { needs, ..call },
            has_locals,
            by: PhantomData,
        }
    }

    #[must_use]
    pub const fn allow(mut self, allow: Allow) -> Self {
        self.system.allow = allow;
        self
    }

    #[must_use]
    pub const fn guard(mut self, guard: &'static [Term]) -> Self {
        self.system.guard = Some(Guard(guard));
        self
    }

    #[must_use]
    pub const fn holds(mut self, events: &'static [SlotId]) -> Self {
        self.system.holds = events;
        self
    }

    #[must_use]
    pub const fn resets(mut self, masks: &'static [Mask]) -> Self {
        self.call.resets = masks;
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

/// Lists the systems of the loop `L`, which is lent `X` and whose `update` returns `O`.
/// `K` is what it asks of their `Local`s.
///
/// It is invariant in every lifetime, so that systems are checked against exactly these lifetimes.
#[expect(clippy::type_complexity)]
pub struct Lister<'w, L, X, O, K = ()>(PhantomData<fn(&'w (), L, X, O, K) -> (&'w (), L, X, O, K)>);

impl<L, X, O, K> Clone for Lister<'_, L, X, O, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L, X, O, K> Copy for Lister<'_, L, X, O, K> {}

impl<'w, L: Loop, X, O, K> Lister<'w, L, X, O, K> {
    pub const NEW: Self = Self(PhantomData);

    pub const fn system<F, P>(
        place: Place,
        name: &'static str,
        _: F,
    ) -> Entry<L, Lister<'w, L, X, O>>
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Params<'w, L, X, K>,
    {
        let mut call = call!(Code::System(Self::call_system::<F, P>), Self::bound_system::<F, P>);
        if P::IS_BORROW && !F::Output::CAN_FAIL {
            call.direct = Some(Self::call_directly::<F, P>);
        }
        Entry::new::<F>(place, name, UsesOf::<L, X, K, P>::LISTING, call)
    }

    pub const fn parallel<F, P>(
        place: Place,
        name: &'static str,
        _: F,
    ) -> Entry<L, Lister<'w, L, X, O>>
    where
        F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
        P: Params<'w, L, X, K> + ParallelParams,
    {
        let call = call!(Code::Job(Self::call_job::<F, P>), Self::bound_job::<F, P>);
        Entry::new::<F>(place, name, UsesOf::<L, X, K, P>::LISTING, call)
    }

    pub const fn condition<F, P>(
        pass: NodeId,
        name: &'static str,
        _: F,
    ) -> Entry<L, Lister<'w, L, X, O>>
    where
        F: Copy + Signature<P, Output: Answer>,
        P: Params<'w, L, X, K>,
    {
        let call =
            call!(Code::Condition(Self::call_condition::<F, P>), Self::bound_condition::<F, P>);
        Entry::new::<F>(Place::Condition(pass), name, UsesOf::<L, X, K, P>::LISTING, call)
    }

    /// A condition under `&&` or `||`.
    pub const fn operand<F, P>(
        pass: NodeId,
        name: &'static str,
        _: F,
    ) -> Entry<L, Lister<'w, L, X, O>>
    where
        F: Copy + Signature<P, Output: IsBool>,
        P: Params<'w, L, X, K>,
    {
        let call =
            call!(Code::Condition(Self::call_condition::<F, P>), Self::bound_condition::<F, P>);
        Entry::new::<F>(Place::Condition(pass), name, UsesOf::<L, X, K, P>::LISTING, call)
    }

    pub const fn handler<C, F, P, At>(name: &'static str, _: F) -> Entry<L, Lister<'w, L, X, O>>
    where
        C: Command<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Params<'w, L, X, K>>,
    {
        let call = call!(
            Code::System(Self::call_handler::<C, F, P, At>),
            Self::bound_handler::<C, F, P, At>
        );
        Entry::new::<F>(
            Place::Handler(C::KEY.slot()),
            name,
            UsesOf::<L, X, K, P::Rest>::LISTING,
            call,
        )
    }

    pub const fn listener<E, F, P, At>(name: &'static str, _: F) -> Entry<L, Lister<'w, L, X, O>>
    where
        E: Event<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<&'w E, At, Rest: Params<'w, L, X, K>>,
    {
        let call = call!(
            Code::Listener(Self::call_listener::<E, F, P, At>),
            Self::bound_listener::<E, F, P, At>
        );
        Entry::new::<F>(
            Place::Listener(E::KEY.slot()),
            name,
            UsesOf::<L, X, K, P::Rest>::LISTING,
            call,
        )
    }
}
