//! The orders in which states are visited, when some are sub-states of others.
//!
//! `parents` is the table of that name in the blueprint: it is empty in a loop without sub-states, and
//! has no cycle. Each order is the declared one, as far as the parents allow.

use super::cell::StateCell;
use crate::blueprint::{Mask, StateId};

/// The mask of another state within which a sub-state exists.
#[inline]
pub(crate) fn parent_of(parents: &[Option<Mask>], state: StateId) -> Option<Mask> {
    *parents.get(state.0)?
}

/// Each of `count` states, after its parent.
#[inline]
pub(crate) fn parents_first(
    count: usize,
    parents: &[Option<Mask>],
) -> impl Iterator<Item = StateId> {
    in_order(count, parents, |state, is_left| {
        parent_of(parents, state).map(|mask| mask.state).filter(|&parent| is_left(parent))
    })
}

/// Each of `count` states, after its sub-states.
#[inline]
pub(crate) fn children_first(
    count: usize,
    parents: &[Option<Mask>],
) -> impl Iterator<Item = StateId> {
    in_order(count, parents, |state, is_left| {
        (0..parents.len()).map(StateId).find(|&child| {
            is_left(child) && parent_of(parents, child).is_some_and(|mask| mask.state == state)
        })
    })
}

/// `waits_for` gives a state that must come before the given one, among those that are left.
#[inline]
fn in_order(
    count: usize,
    parents: &[Option<Mask>],
    waits_for: impl Fn(StateId, &dyn Fn(StateId) -> bool) -> Option<StateId>,
) -> impl Iterator<Item = StateId> {
    let mut visited = 0_u64;
    (0..count).map(move |position| {
        if parents.is_empty() {
            return StateId(position);
        }
        let mut state = StateId(visited.trailing_ones() as usize);
        while let Some(earlier) = waits_for(state, &|other| visited & 1 << other.0 == 0) {
            state = earlier;
        }
        visited |= 1 << state.0;
        state
    })
}

/// Makes each state have the value that it shows, unless it is a sub-state outside its parent's mask.
pub(crate) fn settle(cells: &mut [StateCell], parents: &[Option<Mask>]) {
    for state in parents_first(cells.len(), parents) {
        let exists =
            parent_of(parents, state).is_none_or(|mask| cells[mask.state.0].bit & mask.bits != 0);
        let cell = &mut cells[state.0];
        cell.set(exists.then_some(cell.shown));
    }
}
