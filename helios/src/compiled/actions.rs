//! Unrolls a node's swaps and clears into straight-line code.
//!
//! Only the checker knows which channels a node touches, so the macro cannot list them. Instead a
//! tree of generic functions, each choosing its children in a constant, covers the node's list.

use core::marker::PhantomData;

use super::{Context, Loop};
use crate::analysis::Occasion;
use crate::blueprint::limits::MAX_EVENTS;
use crate::blueprint::{NodeId, SlotId};
use crate::channel::{Action, Layout};
use crate::param::Event;
use crate::util::each;

const FAN_OUT: usize = 8;

/// Performs actions on one event's channel.
pub struct ChannelHandle<L: Loop> {
    slot: SlotId,
    perform: unsafe fn(Context<L>, Action),
    /// The same for the one action of a single buffer, which spares compiling the others.
    clear: unsafe fn(Context<L>, Action),
}

pub const fn channel_handle<L: Loop, E: Event<L>>() -> ChannelHandle<L> {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn perform<L: Loop, E: Event<L>>(cx: Context<L>, action: Action) {
        // SAFETY: No system is running, and the action is the plan's for this channel.
        unsafe { (*E::channel(cx.engine.cast())).perform(action) }
    }

    #[inline(always)]
    unsafe fn clear<L: Loop, E: Event<L>>(cx: Context<L>, _: Action) {
        // SAFETY: No system is running.
        unsafe { (*E::channel(cx.engine.cast())).clear_pending() }
    }

    ChannelHandle { slot: E::KEY.slot(), perform: perform::<L, E>, clear: clear::<L, E> }
}

/// A macro, because a debug build would pay for a call even at a node with nothing to do.
macro_rules! perform_actions {
    ($cx:expr, $occasion:ident, $node:tt) => {
        if const { super::actions::count::<L, super::actions::$occasion, $node>() > 0 } {
            (const { super::actions::performer::<L, super::actions::$occasion, $node>() })($cx);
        }
    };
}

pub(super) use perform_actions;

/// An [`Occasion`] as a type, since a const parameter cannot be an enum.
pub(super) trait When {
    const OCCASION: Occasion;
}

macro_rules! occasions {
    ($($name:ident)*) => {$(
        pub(super) struct $name;

        impl When for $name {
            const OCCASION: Occasion = Occasion::$name;
        }
    )*};
}

occasions!(Reached PassEnded StepBegan StepEnded Filtered Paused);

pub(super) const fn count<L: Loop, W: When, const NODE: usize>() -> usize {
    Whole::<L, W, NODE>::LEN
}

pub(super) const fn performer<L: Loop, W: When, const NODE: usize>() -> fn(Context<L>) {
    code::<L, Whole<L, W, NODE>>()
}

/// The channels that have something to do at one node.
struct Actions {
    channels: [u16; MAX_EVENTS],
    len: usize,
}

#[expect(clippy::cast_possible_truncation, reason = "there are at most `MAX_EVENTS`")]
const fn actions<L: Loop>(occasion: Occasion, node: NodeId) -> Actions {
    let (analysis, mut actions) = (L::ANALYSIS, Actions { channels: [0; MAX_EVENTS], len: 0 });
    let (channels, slots, windows) = (L::CHANNELS, analysis.slots, analysis.swapped_windows(node));
    let owners = analysis.blueprint.plugins.slots;
    // A plugin's commit point touches only the events of plugins.
    let is_plugins = analysis.blueprint.plugins.of_node(node).is_some();
    let runs = Pushed::<L>::IN;
    // This runs for every event at every commit point, so most are ruled out without a call.
    each!(run in 0, channels.len().div_ceil(RUN) => {
        if let Some(windows) = windows && runs[run] & windows == 0 {
            continue;
        }
        let end = if channels.len() < (run + 1) * RUN { channels.len() } else { (run + 1) * RUN };
        each!(index in run * RUN, end => {
            let slot = channels[index].slot;
            if let Some(windows) = windows {
                let can_move = match if owners.is_empty() { None } else { owners[slot.0] } {
                    Some(plugin) => !is_plugins || analysis.blueprint.plugins.list[plugin.0].swaps_at(node),
                    None => !is_plugins && slots[slot.0].pushed_in & windows != 0,
                };
                if !can_move {
                    continue;
                }
            }
            if analysis.action(occasion, node, slot).is_some() {
                actions.channels[actions.len] = index as u16;
                actions.len += 1;
            }
        });
    });
    actions
}

const RUN: usize = 16;

struct Pushed<L>(PhantomData<L>);

impl<L: Loop> Pushed<L> {
    /// For each run of channels, the windows in which any is pushed. A plugin's have windows of their own.
    const IN: &'static [u128] = &{
        let (owners, mut runs) = (L::ANALYSIS.blueprint.plugins.slots, [0; MAX_EVENTS / RUN]);
        each!(index in 0, L::CHANNELS.len() => {
            let slot = L::CHANNELS[index].slot.0;
            let is_plugins = !owners.is_empty() && owners[slot].is_some();
            runs[index / RUN] |= if is_plugins { u128::MAX } else { L::ANALYSIS.slots[slot].pushed_in };
        });
        runs
    };
}

/// A range of one node's actions.
trait Range {
    const OCCASION: Occasion;
    const NODE: NodeId;
    const ACTIONS: &'static Actions;
    const START: usize;
    const LEN: usize;
}

struct Whole<L, W, const NODE: usize>(PhantomData<(L, W)>);

impl<L: Loop, W: When, const NODE: usize> Range for Whole<L, W, NODE> {
    const OCCASION: Occasion = W::OCCASION;
    const NODE: NodeId = NodeId(NODE);
    const ACTIONS: &'static Actions = &actions::<L>(W::OCCASION, Self::NODE);
    const START: usize = 0;
    const LEN: usize = Self::ACTIONS.len;
}

struct Part<Parent, const INDEX: usize>(PhantomData<Parent>);

impl<Parent: Range, const INDEX: usize> Range for Part<Parent, INDEX> {
    const OCCASION: Occasion = Parent::OCCASION;
    const NODE: NodeId = Parent::NODE;
    const ACTIONS: &'static Actions = Parent::ACTIONS;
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
    let perform = const {
        let channel = first_channel::<L, R>();
        let is_single = matches!(L::ANALYSIS.slots[channel.slot.0].shape.layout, Layout::Single);
        if is_single { channel.clear } else { channel.perform }
    };
    // SAFETY: The action is the plan's for this channel.
    unsafe {
        perform(
            cx,
            const { L::ANALYSIS.action(R::OCCASION, R::NODE, first_channel::<L, R>().slot).unwrap() },
        );
    }
}

const fn first_channel<L: Loop, R: Range>() -> &'static ChannelHandle<L> {
    &L::CHANNELS[R::ACTIONS.channels[R::START] as usize]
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
