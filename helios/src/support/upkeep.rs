//! Unrolls a step's swaps and clears into straight-line code.
//!
//! Only the checker knows which channels a step touches, so the macro cannot list them. Instead a
//! tree of generic functions, each choosing its children in a constant, covers the step's list.

use core::marker::PhantomData;

use super::lookup::Event;
use super::{Context, Loop};
use crate::check::Action;
use crate::each::each;
use crate::plan::{SlotId, StepId};

/// The macro's limit on event types.
const MAX_EVENTS: usize = 4096;
const FAN_OUT: usize = 8;

/// Performs actions on one event's channel.
pub struct Keeper<L: Loop> {
    slot: SlotId,
    perform: unsafe fn(Context<L>, Action),
}

pub const fn keeper<L: Loop, E: Event<L>>() -> Keeper<L> {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn perform<L: Loop, E: Event<L>>(cx: Context<L>, action: Action) {
        // SAFETY: No system is running, and the action is the plan's for this channel.
        unsafe { (*E::channel(cx.engine.cast())).perform(action) }
    }

    Keeper { slot: E::SLOT, perform: perform::<L, E> }
}

impl<L: Loop> Context<L> {
    #[inline(always)]
    pub(super) fn upkeep<const STEP: usize>(self) {
        if const { Whole::<L, STEP>::LEN > 0 } {
            (const { code::<L, Whole<L, STEP>>() })(self);
        }
    }
}

/// The keepers that have something to do at one step.
struct Chores {
    keepers: [u16; MAX_EVENTS],
    len: usize,
}

#[expect(clippy::cast_possible_truncation, reason = "there are at most `MAX_EVENTS`")]
const fn chores<L: Loop>(step: StepId) -> Chores {
    let (plan, mut chores) = (L::PLAN, Chores { keepers: [0; MAX_EVENTS], len: 0 });
    let (keepers, traffic, stirred) = (L::KEEPERS, plan.analysis.traffic, plan.stirred_by(step));
    each!(index in 0, keepers.len() => {
        let slot = keepers[index].slot;
        // This runs for every event at every commit point, so most are ruled out without a call.
        if let Some(stirred) = stirred && traffic[slot.0].pushed_in & stirred == 0 {
            continue;
        }
        if plan.action(step, slot).is_some() {
            chores.keepers[chores.len] = index as u16;
            chores.len += 1;
        }
    });
    chores
}

/// A range of one step's chores.
trait Range {
    const STEP: StepId;
    const CHORES: &'static Chores;
    const START: usize;
    const LEN: usize;
}

struct Whole<L, const STEP: usize>(PhantomData<L>);

impl<L: Loop, const STEP: usize> Range for Whole<L, STEP> {
    const STEP: StepId = StepId(STEP);
    const CHORES: &'static Chores = &chores::<L>(Self::STEP);
    const START: usize = 0;
    const LEN: usize = Self::CHORES.len;
}

struct Part<Parent, const INDEX: usize>(PhantomData<Parent>);

impl<Parent: Range, const INDEX: usize> Range for Part<Parent, INDEX> {
    const STEP: StepId = Parent::STEP;
    const CHORES: &'static Chores = Parent::CHORES;
    const START: usize = Parent::START + stride(Parent::LEN) * INDEX;
    const LEN: usize = match (Parent::START + Parent::LEN).saturating_sub(Self::START) {
        left if left < stride(Parent::LEN) => left,
        _ => stride(Parent::LEN),
    };
}

/// The length of each part of a range, chosen to make the tree's nodes few and full.
const fn stride(len: usize) -> usize {
    let mut stride = 1;
    while stride * FAN_OUT < len {
        stride *= FAN_OUT;
    }
    stride
}

/// Only the function chosen here is instantiated, which is what ends the recursion.
const fn code<L: Loop, R: Range>() -> fn(Context<L>) {
    match R::LEN {
        0 => |_| {},
        1 => leaf::<L, R>,
        _ => branch::<L, R>,
    }
}

#[inline(always)]
fn leaf<L: Loop, R: Range>(cx: Context<L>) {
    let perform = const { first_keeper::<L, R>().perform };
    // SAFETY: The action is the plan's for this channel.
    unsafe { perform(cx, const { L::PLAN.action(R::STEP, first_keeper::<L, R>().slot).unwrap() }) }
}

const fn first_keeper<L: Loop, R: Range>() -> &'static Keeper<L> {
    &L::KEEPERS[R::CHORES.keepers[R::START] as usize]
}

#[inline(always)]
fn branch<L: Loop, R: Range>(cx: Context<L>) {
    macro_rules! parts {
        ($($index:literal)*) => {$(
            if const { Part::<R, $index>::LEN > 0 } {
                (const { code::<L, Part<R, $index>>() })(cx);
            }
        )*};
    }
    parts!(0 1 2 3 4 5 6 7);
}
