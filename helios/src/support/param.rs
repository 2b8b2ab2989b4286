//! The parameters of a static loop's systems.

use core::mem::transmute;

use super::lookup::{Command, Event, Resource, command_spec, event_spec};
use super::visit::Visit;
use super::{Context, Loop, TrackedState};
use crate::channel::{Events, Order, Queue, Sight};
#[cfg(feature = "dynamic")]
use crate::dynamic::Arguments;
use crate::each::each;
use crate::plan::{Access, SlotId, Use};
use crate::system::for_each_arity;
use crate::{CommandWriter, EventReader, EventWriter, NextState, State};

/// A parameter that borrows from the loop `L` and the lent values `X` for `'w`.
///
/// Each entry is type-checked for an unknown `'w`, so a system can neither ask for a longer borrow
/// nor keep this one.
///
/// # Safety
///
/// `fetch` touches only what `USES` lists, in the way that it says.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter of a system",
    label = "this system takes `{Self}`",
    note = "a system takes `&T`, `&mut T`, `EventReader<E>`, `EventWriter<E>`, `CommandWriter<C>`, `NextState<S>`, or tuples of these",
    note = "to use a resource, borrow it: `&{Self}` or `&mut {Self}`"
)]
pub unsafe trait Param<'w, L: Loop, X>: Sized {
    const USES: &'static [Use];

    /// # Safety
    ///
    /// The checker has passed the system, and for `'w` nothing else uses what it borrows mutably.
    unsafe fn fetch(visit: &mut Visit<L>) -> Self;

    /// Makes the parameter for the loop's dynamic twin.
    ///
    /// # Safety
    ///
    /// As [`Arguments`] says.
    #[cfg(feature = "dynamic")]
    unsafe fn bind(arguments: &mut Arguments) -> Self;
}

/// All of a system's parameters. With this as the outermost bound, an error does not go on to
/// list every tuple that is a `Param`.
pub trait Params<'w, L: Loop, X>: Param<'w, L, X> {}

impl<'w, L: Loop, X, P: Param<'w, L, X>> Params<'w, L, X> for P {}

macro_rules! bind {
    ($method:ident) => {
        #[cfg(feature = "dynamic")]
        #[inline]
        unsafe fn bind(arguments: &mut Arguments) -> Self {
            // SAFETY: By the contract.
            unsafe { arguments.$method() }
        }
    };
}

const fn uses(slot: SlotId, access: Access) -> [Use; 1] {
    [Use { slot, access }]
}

// The two borrows transmute and cast with `as`, because in a debug build `&*` would add a null and
// an alignment check to every parameter, and `cast` a copy.

// SAFETY: It borrows its one slot.
#[expect(clippy::transmute_ptr_to_ref, clippy::ptr_as_ptr)]
unsafe impl<'w, L: Loop, X, T: ?Sized + Resource<L, X>> Param<'w, L, X> for &'w T {
    const USES: &'static [Use] = &uses(T::SLOT, Access::Borrow);

    bind!(borrow);

    #[inline(always)]
    unsafe fn fetch(visit: &mut Visit<L>) -> Self {
        // SAFETY: By the contract.
        unsafe { transmute::<*mut T, &T>(T::find(visit.cx.engine as _, visit.cx.frame as _)) }
    }
}

// SAFETY: It borrows its one slot. The checker refuses the slots that are not mutable.
#[expect(clippy::transmute_ptr_to_ref, clippy::ptr_as_ptr)]
unsafe impl<'w, L: Loop, X, T: ?Sized + Resource<L, X>> Param<'w, L, X> for &'w mut T {
    const USES: &'static [Use] = &uses(T::SLOT, Access::BorrowMut);

    bind!(borrow_mut);

    #[inline(always)]
    unsafe fn fetch(visit: &mut Visit<L>) -> Self {
        // SAFETY: By the contract.
        unsafe { transmute::<*mut T, &mut T>(T::find(visit.cx.engine as _, visit.cx.frame as _)) }
    }
}

// SAFETY: It reads its channel's visible events, and moves only its own mark.
unsafe impl<'w, L: Loop, X, E: Event<L>> Param<'w, L, X> for EventReader<'w, E> {
    const USES: &'static [Use] = &uses(E::SLOT, Access::Read);

    bind!(reader);

    #[inline(always)]
    unsafe fn fetch(visit: &mut Visit<L>) -> Self {
        let sight = if const { event_spec::<L, E>().hold } {
            Sight::Since(visit.next_mark())
        } else if visit.seat.repeated {
            return Self::new(&[]);
        } else if const { L::PLAN.analysis.traffic[E::SLOT.0].shape.waits } {
            Sight::View
        } else {
            Sight::Everything
        };
        // SAFETY: By the contract, and the plan gave the mark to this parameter alone.
        unsafe { Events::reader(E::channel(visit.cx.engine.cast()), sight) }
    }
}

// SAFETY: It writes its channel's pending events.
unsafe impl<'w, L: Loop, X, E: Event<L>> Param<'w, L, X> for EventWriter<'w, E> {
    const USES: &'static [Use] = &uses(E::SLOT, Access::Write);

    bind!(event_writer);

    #[inline(always)]
    unsafe fn fetch(visit: &mut Visit<L>) -> Self {
        let overflow = const { event_spec::<L, E>().overflow };
        let is_empty = const { L::PLAN.has_sole_writer(E::SLOT) } && !visit.seat.repeated;
        // SAFETY: By the contract, and the channel was made from the same plan.
        unsafe {
            let mut writer = Events::writer(E::channel(visit.cx.engine.cast()), overflow);
            writer.assume(const { L::PLAN.constant_limit(E::SLOT) }, is_empty);
            writer
        }
    }
}

// SAFETY: It writes its queue, and a log that no system on another thread is given.
unsafe impl<'w, L: Loop, X, C: Command<L>> Param<'w, L, X> for CommandWriter<'w, C> {
    const USES: &'static [Use] = &uses(C::SLOT, Access::Command);

    bind!(command_writer);

    #[inline(always)]
    unsafe fn fetch(visit: &mut Visit<L>) -> Self {
        let kind = const { (command_spec::<L, C>().tag, command_spec::<L, C>().overflow) };
        // SAFETY: By the contract, and the engine has as many side logs as the plan hands out.
        // While a loop can run, each tag stands for a waiting command, so the queues fill up first.
        unsafe {
            let log = Order::log(&raw mut (*visit.cx.engine).order, visit.seat.side_log());
            let log = if L::COMMANDS_CAN_GROW { log } else { log.with_room() };
            let mut writer = Queue::writer(C::queue(visit.cx.engine.cast()), kind, log);
            writer.assume(const { L::PLAN.constant_limit(C::SLOT) });
            writer
        }
    }
}

// SAFETY: It writes its state's request.
unsafe impl<'w, L: Loop, X, S: TrackedState<L> + State> Param<'w, L, X> for NextState<'w, S> {
    const USES: &'static [Use] = &uses(<S as TrackedState<L>>::SLOT, Access::Request);

    bind!(next_state);

    #[inline(always)]
    unsafe fn fetch(visit: &mut Visit<L>) -> Self {
        // SAFETY: By the contract.
        Self::new(unsafe { &mut (*Context::cell(visit.cx.engine, S::ID)).request })
    }
}

/// The uses of a tuple. A generic constant cannot size an array, so this one is simply large.
///
/// ```compile_fail,E0080
/// type Four<T> = (T, T, T, T);
/// fn one_too_many(_: Four<Four<Four<Four<&helios::Time>>>>, _: &helios::Time) {}
/// helios::gameloop! { main { pass { one_too_many } } }
/// ```
///
/// ```
/// type Four<T> = (T, T, T, T);
/// fn just_fits(_: Four<Four<Four<Four<&helios::Time>>>>) {}
/// helios::gameloop! { main { pass { just_fits } } }
/// GameLoop::new().update(core::time::Duration::ZERO);
/// ```
struct Joined {
    uses: [Use; 256],
    len: usize,
}

impl Joined {
    const EMPTY: Self = Self { uses: [uses(SlotId::TIME, Access::Borrow)[0]; 256], len: 0 };

    const fn new(parts: &[&[Use]]) -> Self {
        let mut joined = Self::EMPTY;
        each!(part in parts => {
            each!(parameter in *part => {
                assert!(joined.len < 256, "a system can take at most 256 parameters, in all its tuples");
                joined.uses[joined.len] = *parameter;
                joined.len += 1;
            });
        });
        joined
    }

    const fn as_slice(&self) -> &[Use] {
        self.uses.split_at(self.len).0
    }
}

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        // SAFETY: It uses what its parts use.
        unsafe impl<'w, L: Loop, X, $($types: Param<'w, L, X>),*> Param<'w, L, X> for ($($types,)*) {
            const USES: &'static [Use] = const { Joined::new(&[$($types::USES),*]) }.as_slice();

            #[inline(always)]
            #[allow(unused_variables, unused_unsafe, clippy::unused_unit, reason = "the empty tuple")]
            unsafe fn fetch(visit: &mut Visit<L>) -> Self {
                // SAFETY: By the contract.
                unsafe { ($($types::fetch(visit),)*) }
            }

            #[cfg(feature = "dynamic")]
            #[inline]
            #[allow(unused_variables, unused_unsafe, clippy::unused_unit, reason = "the empty tuple")]
            unsafe fn bind(arguments: &mut Arguments) -> Self {
                // SAFETY: By the contract.
                unsafe { ($($types::bind(arguments),)*) }
            }
        }
    };
}

for_each_arity!(tuple);
