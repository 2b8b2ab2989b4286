//! Turns a listed function into its line of the blueprint and the code that calls it.
//!
//! Both come from one inference on one copy of the user's tokens, so the system that is checked is
//! the system that runs. The calls are constants, and compile to direct, inlined ones.
//!
//! A **shim** is the function that fetches one system's parameters and calls it. The letters mean the
//! same throughout: `L` is the loop, `X` the tuple of lent pointers, `O` what `update` returns, `K`
//! what is asked of each `Local`, `F` the system and `P` the tuple of its parameters.

use core::marker::PhantomData;

mod columns;
mod exchange;
mod listed;
mod shims;
#[cfg(feature = "dynamic")]
mod twin_shims;

pub use columns::{LocalsLayout, calls, systems};
pub use exchange::{Exports, import, own};
pub use listed::{OnAnyThread, OnOwnThread};

use super::arguments::Arguments;
use super::uses::{ParallelParams, ParamSummary, Params, UsesOf};
use super::{Context, Loop};
use crate::blueprint::{Allow, Guard, Mask, NodeId, Place, SlotId, System, SystemId, Term};
use crate::frame::Failure;
use crate::param::{Command, Event, Needs};
use crate::system::{Answer, IsBool, Receives, Returns, ShouldRun, Signature};
use crate::util::always_copy;

type Shim<L, R = ()> = unsafe fn(&mut Arguments<L>) -> R;

/// Its second argument points to the listener's event, or to the record of the handler's command.
type ReceiverShim<L> = unsafe fn(&mut Arguments<L>, *const ());

/// How to call one listing of a system.
pub struct Call<L: Loop> {
    code: Code<L>,
    /// A shim that needs only the engine's address, for a system that only borrows and cannot fail.
    /// It costs less to compile, and less to run in a debug build.
    pub(super) direct: Option<unsafe fn(*mut ())>,
    pub(crate) needs: &'static Needs,
    /// The masks of every `#[reset(..)]` that applies to it.
    pub(crate) resets: &'static [Mask],
    /// The offset in the block of `Local`s at which those of the earlier entries end.
    pub(super) locals_offset: usize,
    /// The shim for the loop's twin. It is compiled only if the loop has one.
    #[cfg(feature = "dynamic")]
    pub(crate) bound: crate::binding::Shim,
}

/// A [`Call`] with these two shims. A function could not leave out the second without the feature.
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

/// The shim, by the kind of place that the system is listed in.
enum Code<L: Loop> {
    System(Shim<L>),
    Condition(Shim<L, ShouldRun>),
    Handler(ReceiverShim<L>),
    Listener(ReceiverShim<L>),
    /// A system of a parallel pass.
    Job(Shim<L, Option<Failure>>),
    /// A plugin's system that may yet be placed in a serial pass or in a parallel one.
    Either(Shim<L>, listed::ParallelShims<L>),
    /// Fills an array until the real calls are copied in.
    Vacant,
}

/// Defines a method for each kind of shim. Asking for the wrong kind fails to compile, since they
/// are called in constants.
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
        handler: Handler -> ReceiverShim<L>,
        listener: Listener -> ReceiverShim<L>,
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
    pub(crate) const fn is_job(&self) -> bool {
        matches!(self.code, Code::Job(_))
    }
}

always_copy!([L: Loop] Call<L>);

always_copy!([L: Loop] Code<L>);

/// One listing of a system: its line of the blueprint, and its call. The methods set the options
/// that are written on the entry.
///
/// `By` is the [`Lister`] whose lifetimes and lent types the system was checked against. A plugin
/// could have used any, so only [`own`], which sees that they are the loop's, turns `By` into `()`.
pub struct Entry<L: Loop, By = ()> {
    system: System<'static>,
    call: Call<L>,
    has_locals: bool,
    by: PhantomData<By>,
}

always_copy!([L: Loop, By] Entry<L, By>);

impl<L: Loop, By> Entry<L, By> {
    const VACANT: Self = Self::new::<()>(
        Place::Startup,
        "",
        ParamSummary::NOTHING,
        call!(Code::Vacant, |_, _| ShouldRun::No),
    );

    const fn new<F>(
        place: Place,
        name: &'static str,
        summary: ParamSummary,
        call: Call<L>,
    ) -> Self {
        assert!(size_of::<F>() == 0, "a system is a function or a closure, not a function pointer");
        let ParamSummary { uses, needs, has_locals } = summary;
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

always_copy!([L, X, O, K] Lister<'_, L, X, O, K>);

impl<'w, L: Loop, X, O, K> Lister<'w, L, X, O, K> {
    pub const NEW: Self = Self(PhantomData);

    /// A system in a serial pass, a hook, a manager, or one of start-up or shutdown.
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
        Entry::new::<F>(place, name, UsesOf::<L, X, K, P>::SUMMARY, call)
    }

    /// A system in a parallel pass.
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
        Entry::new::<F>(place, name, UsesOf::<L, X, K, P>::SUMMARY, call)
    }

    /// A condition that stands alone.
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
        Entry::new::<F>(Place::Condition(pass), name, UsesOf::<L, X, K, P>::SUMMARY, call)
    }

    /// A condition under `&&` or `||`.
    pub const fn operand<F, P>(
        pass: NodeId,
        name: &'static str,
        function: F,
    ) -> Entry<L, Lister<'w, L, X, O>>
    where
        F: Copy + Signature<P, Output: IsBool>,
        P: Params<'w, L, X, K>,
    {
        Self::condition(pass, name, function)
    }

    /// The handler of the command `C`. `At` is where the command stands among its parameters.
    pub const fn handler<C, F, P, At>(name: &'static str, _: F) -> Entry<L, Lister<'w, L, X, O>>
    where
        C: Command<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Params<'w, L, X, K>>,
    {
        let call = call!(
            Code::Handler(Self::call_handler::<C, F, P, At>),
            Self::bound_handler::<C, F, P, At>
        );
        Entry::new::<F>(
            Place::Handler(C::KEY.slot()),
            name,
            UsesOf::<L, X, K, P::Rest>::SUMMARY,
            call,
        )
    }

    /// A listener of the immediate event `E`.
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
            UsesOf::<L, X, K, P::Rest>::SUMMARY,
            call,
        )
    }
}
