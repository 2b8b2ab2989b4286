//! Unrolls a node's actions on channels, its swaps and clears, into straight-line code.
//!
//! Only the analysis knows which channels a node touches, so the macro cannot list them, and a loop
//! over the list would call through pointers. So a generic function covers a range of the list, and
//! picks in constants the functions that cover the parts of that range, down to single actions.

use core::marker::PhantomData;

use super::{Context, Loop};
use crate::analysis::Occasion;
use crate::blueprint::limits::MAX_EVENTS;
use crate::blueprint::{NodeId, SlotId};
use crate::channel::Action;
use crate::param::Event;
use crate::util::each;

/// Into how many parts a range is split.
const FAN_OUT: usize = 8;

/// Performs actions on one event's channel.
pub struct ChannelHandle<L: Loop> {
    slot: SlotId,
    perform: unsafe fn(Context<L>, Action),
    /// The same for the one action of a single buffer, which spares compiling the others.
    clear: unsafe fn(Context<L>, Action),
}

/// The handle of the channel of `E`.
pub const fn channel_handle<L: Loop, E: Event<L>>() -> ChannelHandle<L> {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn perform<L: Loop, E: Event<L>>(cx: Context<L>, action: Action) {
        // SAFETY: No system is running, and the action is the plan's for this channel.
        unsafe { (*E::channel(cx.engine.cast())).perform(&action) }
    }

    #[inline(always)]
    unsafe fn clear<L: Loop, E: Event<L>>(cx: Context<L>, _: Action) {
        // SAFETY: No system is running.
        unsafe { (*E::channel(cx.engine.cast())).clear_pending() }
    }

    ChannelHandle { slot: E::KEY.slot(), perform: perform::<L, E>, clear: clear::<L, E> }
}

/// Performs a node's actions for one [`Occasion`]. It is a macro, because a debug build would pay for
/// a call even at a node with nothing to do.
macro_rules! perform_actions {
    ($cx:expr, $occasion:ident, $node:tt) => {
        super::watch::tell!($cx, Node(crate::analysis::Occasion::$occasion, NodeId($node)));
        if const { super::actions::count::<L, super::actions::$occasion, $node>() > 0 } {
            (const { super::actions::performer::<L, super::actions::$occasion, $node>() })(
                super::watch::unwatched!($cx),
            );
        }
    };
}

pub(super) use perform_actions;

/// An [`Occasion`] as a type, since a const parameter cannot be an enum.
pub(super) trait AtOccasion {
    const OCCASION: Occasion;
}

macro_rules! occasions {
    ($($name:ident)*) => {$(
        pub(super) struct $name;

        impl AtOccasion for $name {
            const OCCASION: Occasion = Occasion::$name;
        }
    )*};
}

occasions!(Reached PassEnded StepBegan StepEnded Filtered Paused);

/// How many actions the node has on this occasion.
pub(super) const fn count<L: Loop, W: AtOccasion, const NODE: usize>() -> usize {
    FullRange::<L, W, NODE>::LEN
}

/// The function that performs them all.
pub(super) const fn performer<L: Loop, W: AtOccasion, const NODE: usize>() -> fn(Context<L>) {
    code::<L, FullRange<L, W, NODE>>()
}

/// The channels that have something to do at one node, as the first `len` indices into `L::CHANNELS`.
struct BusyChannels {
    channels: [u16; MAX_EVENTS],
    len: usize,
}

#[expect(clippy::cast_possible_truncation, reason = "there are at most `MAX_EVENTS`")]
const fn busy_channels<L: Loop>(occasion: Occasion, node: NodeId) -> BusyChannels {
    let (analysis, mut busy) = (L::ANALYSIS, BusyChannels { channels: [0; MAX_EVENTS], len: 0 });
    let (channels, slots, windows) = (L::CHANNELS, analysis.slots, analysis.swapped_windows(node));
    let owners = analysis.blueprint.plugins.slots;
    // A plugin's commit point touches only the events of plugins.
    let is_plugins = analysis.blueprint.plugins.of_node(node).is_some();
    let groups = PushedGroups::<L>::IN;
    // The compiler interprets this for every event at every commit point, and slowly. So it rules out
    // whole groups of channels by their windows, and most others before it asks the analysis.
    each!(group in 0, channels.len().div_ceil(GROUP) => {
        if let Some(windows) = windows && groups[group] & windows == 0 {
            continue;
        }
        let end = if channels.len() < (group + 1) * GROUP { channels.len() } else { (group + 1) * GROUP };
        each!(index in group * GROUP, end => {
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
                busy.channels[busy.len] = index as u16;
                busy.len += 1;
            }
        });
    });
    busy
}

/// How many neighbouring channels are ruled out at once.
const GROUP: usize = 16;

struct PushedGroups<L>(PhantomData<L>);

impl<L: Loop> PushedGroups<L> {
    /// For each group of channels, the windows in which any is pushed. A plugin's have windows of their own.
    const IN: &'static [u128] = &{
        let (owners, mut groups) = (L::ANALYSIS.blueprint.plugins.slots, [0; MAX_EVENTS / GROUP]);
        each!(index in 0, L::CHANNELS.len() => {
            let slot = L::CHANNELS[index].slot.0;
            let is_plugins = !owners.is_empty() && owners[slot].is_some();
            groups[index / GROUP] |= if is_plugins { u128::MAX } else { L::ANALYSIS.slots[slot].pushed_in };
        });
        groups
    };
}

/// A range of one node's actions.
trait ActionRange {
    const OCCASION: Occasion;
    const NODE: NodeId;
    const BUSY: &'static BusyChannels;
    const START: usize;
    const LEN: usize;
}

/// All the actions of one node.
struct FullRange<L, W, const NODE: usize>(PhantomData<(L, W)>);

impl<L: Loop, W: AtOccasion, const NODE: usize> ActionRange for FullRange<L, W, NODE> {
    const OCCASION: Occasion = W::OCCASION;
    const NODE: NodeId = NodeId(NODE);
    const BUSY: &'static BusyChannels = &busy_channels::<L>(W::OCCASION, Self::NODE);
    const START: usize = 0;
    const LEN: usize = Self::BUSY.len;
}

/// The part numbered `INDEX` of another range. It may be empty.
struct Subrange<Parent, const INDEX: usize>(PhantomData<Parent>);

impl<Parent: ActionRange, const INDEX: usize> ActionRange for Subrange<Parent, INDEX> {
    const OCCASION: Occasion = Parent::OCCASION;
    const NODE: NodeId = Parent::NODE;
    const BUSY: &'static BusyChannels = Parent::BUSY;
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

/// The function for a range. Only the one chosen here is instantiated, which is what ends the recursion.
const fn code<L: Loop, R: ActionRange>() -> fn(Context<L>) {
    match R::LEN {
        0 => |_| {},
        1 => perform_one::<L, R>,
        _ => perform_parts::<L, R>,
    }
}

#[inline(always)]
fn perform_one<L: Loop, R: ActionRange>(cx: Context<L>) {
    let perform = const {
        let channel = first_channel::<L, R>();
        let shape = L::ANALYSIS.slots[channel.slot.0].shape;
        if shape.has_one_buffer && shape.is_batched() { channel.clear } else { channel.perform }
    };
    // SAFETY: The action is the plan's for this channel.
    unsafe {
        perform(
            cx,
            const { L::ANALYSIS.action(R::OCCASION, R::NODE, first_channel::<L, R>().slot).unwrap() },
        );
    }
}

const fn first_channel<L: Loop, R: ActionRange>() -> &'static ChannelHandle<L> {
    &L::CHANNELS[R::BUSY.channels[R::START] as usize]
}

#[inline(always)]
fn perform_parts<L: Loop, R: ActionRange>(cx: Context<L>) {
    macro_rules! parts {
        ($($index:literal)*) => {$(
            if const { Subrange::<R, $index>::LEN > 0 } {
                (const { code::<L, Subrange<R, $index>>() })(cx);
            }
        )*};
    }
    parts!(0 1 2 3 4 5 6 7);
}
