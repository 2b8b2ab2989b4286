//! Turns a listed function into its line of the plan and the code that calls it.
//!
//! Both come from one inference on one copy of the user's tokens, so the system that is checked is
//! the system that runs. The calls are constants, and compile to direct, inlined ones.

use core::marker::PhantomData;

use super::lookup::{Command, Event};
use super::param::{Param, Visit};
use super::{Context, Loop};
use crate::ShouldRun;
use crate::each::each;
use crate::plan::{Allow, Guard, Place, StepId, System, SystemId, Use};
use crate::system::{Answer, CrossesThreads, Failure, Frame, Receives, Returns, Signature};

type Shim<L, R = ()> = unsafe fn(Context<L>, &mut Visit) -> R;

pub struct Call<L: Loop>(Code<L>);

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
            let Code::$variant(shim) = self.0 else { unreachable!() };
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
    const VACANT: Self = Self::new::<()>(Place::Startup, "", &[], Code::Vacant);

    const fn new<F>(place: Place, name: &'static str, uses: &'static [Use], code: Code<L>) -> Self {
        assert!(size_of::<F>() == 0, "a system is a function or a closure, not a function pointer");
        let system = System { name, place, uses, allow: Allow::NOTHING, guard: None, after: &[] };
        Self { system, call: Call(code) }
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
/// It is invariant, so that systems are checked against exactly these lifetimes.
#[expect(clippy::type_complexity)]
pub struct Lister<'w, L, X, O>(PhantomData<fn(&'w (), L, X, O) -> (&'w (), L, X, O)>);

impl<'w, L: Loop, X, O> Lister<'w, L, X, O> {
    pub const NEW: Self = Self(PhantomData);

    pub const fn system<F, P>(&self, place: Place, name: &'static str, _: F) -> Entry<L>
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Param<'w, L, X>,
    {
        Entry::new::<F>(place, name, P::USES, Code::System(Self::call_system::<F, P>))
    }

    pub const fn parallel<F, P>(&self, place: Place, name: &'static str, _: F) -> Entry<L>
    where
        F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
        P: Param<'w, L, X> + CrossesThreads,
    {
        Entry::new::<F>(place, name, P::USES, Code::Job(Self::call_job::<F, P>))
    }

    pub const fn condition<F, P>(&self, pass: StepId, name: &'static str, _: F) -> Entry<L>
    where
        F: Copy + Signature<P, Output: Answer>,
        P: Param<'w, L, X>,
    {
        let code = Code::Condition(Self::call_condition::<F, P>);
        Entry::new::<F>(Place::Condition(pass), name, P::USES, code)
    }

    pub const fn handler<C, F, P, At>(&self, name: &'static str, _: F) -> Entry<L>
    where
        C: Command<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Param<'w, L, X>>,
    {
        let code = Code::System(Self::call_handler::<C, F, P, At>);
        Entry::new::<F>(Place::Handler(C::SLOT), name, P::Rest::USES, code)
    }

    pub const fn listener<E, F, P, At>(&self, name: &'static str, _: F) -> Entry<L>
    where
        E: Event<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<&'w E, At, Rest: Param<'w, L, X>>,
    {
        let code = Code::Listener(Self::call_listener::<E, F, P, At>);
        Entry::new::<F>(Place::Listener(E::SLOT), name, P::Rest::USES, code)
    }

    #[inline(always)]
    unsafe fn call_system<F, P>(cx: Context<L>, visit: &mut Visit)
    where
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Param<'w, L, X>,
    {
        // SAFETY: The context runs only checked entries, one at a time.
        let result = function::<F>().call(unsafe { P::fetch(cx, visit) });
        if F::Output::CAN_FAIL {
            Self::record(cx, result);
        }
    }

    #[inline(always)]
    unsafe fn call_job<F, P>(cx: Context<L>, visit: &mut Visit) -> Option<Failure>
    where
        F: Copy + Signature<P, Output: Returns<O> + Send + 'static>,
        P: Param<'w, L, X>,
    {
        // SAFETY: The context runs only checked entries, and only those of one group at once.
        let result = function::<F>().call(unsafe { P::fetch(cx, visit) });
        #[cfg(feature = "parallel")]
        return Failure::of::<X, O, _>(result);
        #[cfg(not(feature = "parallel"))]
        {
            Self::record(cx, result);
            None
        }
    }

    #[inline(always)]
    unsafe fn call_condition<F, P>(cx: Context<L>, visit: &mut Visit) -> ShouldRun
    where
        F: Copy + Signature<P, Output: Answer>,
        P: Param<'w, L, X>,
    {
        // SAFETY: As in `call_system`.
        function::<F>().call(unsafe { P::fetch(cx, visit) }).into()
    }

    #[inline(always)]
    unsafe fn call_handler<C, F, P, At>(cx: Context<L>, visit: &mut Visit)
    where
        C: Command<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<C, At, Rest: Param<'w, L, X>>,
    {
        let chained = const { L::PLAN.analysis.traffic[C::SLOT.0].chained };
        // SAFETY: No writer exists until the command has been taken.
        if let Some(command) = unsafe { (*C::queue(cx.engine.cast())).pop(chained) } {
            // SAFETY: As in `call_system`.
            let rest = unsafe { P::Rest::fetch(cx, visit) };
            Self::record(cx, function::<F>().call(P::assemble(command, rest)));
        }
    }

    #[inline(always)]
    unsafe fn call_listener<E, F, P, At>(cx: Context<L>, event: *const ())
    where
        E: Event<L>,
        F: Copy + Signature<P, Output: Returns<O>>,
        P: Receives<&'w E, At, Rest: Param<'w, L, X>>,
    {
        // SAFETY: As in `call_system`, and the context passes a borrowed `E`.
        let (event, rest) = unsafe { (&*event.cast(), P::Rest::fetch(cx, &mut { Visit::PLAIN })) };
        Self::record(cx, function::<F>().call(P::assemble(event, rest)));
    }

    #[inline(always)]
    fn record(cx: Context<L>, result: impl Returns<O>) {
        if result.failed() {
            cx.status().fail();
            // SAFETY: The frame has the types that this entry was listed with.
            result.record(unsafe { &mut (*cx.frame.cast::<Frame<X, O>>()).outcome });
        }
    }
}

/// The one value of a function's type.
#[inline(always)]
fn function<F: Copy>() -> F {
    // SAFETY: `Entry::new` was shown such a value, and made sure that it has no bytes to get wrong.
    const { unsafe { core::mem::zeroed() } }
}
