//! Turns the checker's results into compile errors, warnings and array sizes.
//!
//! An error is a panic in a constant that has the span of the user's entry. `#[track_caller]`
//! keeps this file out of the compiler's report.

use super::Loop;
use crate::analysis::Analysis;
use crate::analysis::{End, explain, explain_declaration, explain_hold};
use crate::blueprint::{Blueprint, Dialect, NodeId, Plugins, SlotId, SystemId};
use crate::channel::{LogShape, Shape, Waiter};
use crate::plan::Plan;
use crate::util::each;

#[track_caller]
pub const fn require_alloc() {
    #[cfg(not(feature = "alloc"))]
    panic!(
        "this loop keeps its buffers on the heap, but helios is built without its `alloc` feature\n\
         help:  put `#[no_alloc]` on the loop's `struct` line to keep them inline, or enable `alloc`"
    );
}

#[track_caller]
pub const fn check_system<L: Loop>(system: usize) {
    if L::ANALYSIS.systems[system].finding.is_some()
        && let Some(message) = explain(L::ANALYSIS, SystemId(system), Dialect::Macro)
    {
        panic!("{}", message.as_str());
    }
}

#[track_caller]
pub const fn check_channel<L: Loop>(slot: usize) {
    if let Some(message) = explain_declaration(L::ANALYSIS, SlotId(slot), Dialect::Macro) {
        panic!("{}", message.as_str());
    }
}

#[track_caller]
pub const fn check_hold<L: Loop>(event: SlotId) {
    if let Some(message) = explain_hold(L::ANALYSIS, event, Dialect::Macro) {
        panic!("{}", message.as_str());
    }
}

#[track_caller]
pub const fn check_phase<L: Loop>(start: usize) {
    assert!(
        !matches!(L::ANALYSIS.blueprint.phase_of(NodeId(start)).max_steps, Some(0)),
        "`max_steps` is 0, so this phase would never run\n\
         help:  allow at least one step a frame, or leave `max_steps` out for the default of 8"
    );
}

/// Refuses a constraint of an entry in `pass` whose label is on the wrong side, in the `others`.
#[track_caller]
pub const fn check_order<L: Loop>(pass: usize, others: &[usize], error: &str) {
    each!(other in others => {
        assert!(L::ANALYSIS.are_alternatives(NodeId(pass), NodeId(*other)), "{}", error);
    });
}

/// Selects a type whose constants are deprecated, which is how a constant can raise a warning.
/// The macro implements it for the slots and the texts that a warning can be about.
pub trait Pick<L> {
    type Warning;
}

pub struct Index<const SLOT: usize>;

/// An [`End::text`].
pub struct Text<const TEXT: usize>;

pub struct NoWarning;

impl NoWarning {
    pub const NEVER_READ: () = ();
    pub const NEVER_RUNS: () = ();
    pub const NEVER_PUSHED: () = ();
    pub const NEVER_FLUSHED: () = ();
    pub const SOMETIMES_LOST: () = ();
    pub const WARNING: () = ();
}

impl<L> Pick<L> for Index<{ SlotId::TIME.0 }> {
    type Warning = NoWarning;
}

impl<L> Pick<L> for Text<{ End::NO_TEXT }> {
    type Warning = NoWarning;
}

/// The [`Text`] for an entry.
pub const fn warning_text<L: Loop>(system: usize) -> usize {
    L::ANALYSIS.systems[system].notes.text
}

/// The [`Index`] for an immediate event's declaration.
pub const fn never_pushed<L: Loop>(slot: usize) -> usize {
    if L::ANALYSIS.is_never_pushed(SlotId(slot)) { slot } else { SlotId::TIME.0 }
}

/// The [`Index`] for a command's declaration.
pub const fn never_flushed<L: Loop>(slot: usize) -> usize {
    if L::ANALYSIS.is_never_flushed(SlotId(slot)) { slot } else { SlotId::TIME.0 }
}

/// The [`Index`] for an event's declaration.
pub const fn unread<L: Loop>(slot: usize) -> usize {
    if L::ANALYSIS.slots[slot].unread { slot } else { SlotId::TIME.0 }
}

/// The [`Index`] for a handler, a manager or a hook.
pub const fn partly_lost<L: Loop>(system: usize) -> usize {
    match L::ANALYSIS.systems[system].partly_lost {
        Some(slot) => slot.0,
        None => SlotId::TIME.0,
    }
}

/// Selects the warning about a pass whose filters contradict each other.
pub struct Filters<const CONTRADICT: bool>;

impl<L> Pick<L> for Filters<false> {
    type Warning = NoWarning;
}

pub const fn filters_contradict<L: Loop>(node: usize) -> bool {
    L::ANALYSIS.filters_contradict(NodeId(node))
}

pub const fn shape(analysis: &Analysis<'_>, slot: usize) -> Shape {
    analysis.slots[slot].shape
}

pub const fn log_shape(analysis: &Analysis<'_>) -> LogShape {
    analysis.log_shape()
}

pub const fn cursor_count(analysis: &Analysis<'_>) -> usize {
    analysis.cursor_count()
}

pub const fn waiters<const N: usize>(analysis: &Analysis<'_>) -> [Waiter; N] {
    let mut waiters = [Waiter::Phase(""); N];
    analysis.name_waiters(&mut waiters);
    waiters
}

/// The `PLAN` of a declaration that has an error.
pub const EMPTY_PLAN: Plan<'static> = Plan::__new(&Analysis {
    blueprint: Blueprint {
        name: "",
        slots: &[],
        phases: &[],
        nodes: &[],
        hooks: &[],
        systems: &[],
        plugins: Plugins::NONE,
        no_alloc: false,
        parents: &[],
    },
    nodes: &[],
    slots: &[],
    systems: &[],
    links: &[],
    own_cursors: &[],
    edges: &[],
});
