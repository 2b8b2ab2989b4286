//! Sets of the values that a loop's states can have together.

use crate::analysis::check::reach::Filters;
use crate::blueprint::limits::MAX_STATES;
use crate::blueprint::{Blueprint, Kind, Mask};
use crate::util::each;

/// Some variants of each state, in every combination.
#[derive(Clone, Copy)]
pub(in crate::analysis::check) struct States([u64; MAX_STATES]);

impl States {
    pub(super) const fn any(blueprint: &Blueprint<'_>) -> Self {
        let mut states = Self([0; MAX_STATES]);
        each!(slot in blueprint.slots => {
            if let Kind::State(state) = &slot.kind {
                states.0[state.id.0] = state.all();
            }
        });
        states
    }

    /// Keeps those that pass `mask`, and tells whether any is left.
    pub(super) const fn keep(&mut self, mask: Mask) -> bool {
        self.0[mask.state.0] &= mask.bits;
        self.0[mask.state.0] != 0
    }

    /// Keeps those that pass both filters, and tells whether any is left.
    pub(super) const fn keep_passing(&mut self, filters: Filters<'_>) -> bool {
        each!(filter in filters.as_slice() => {
            each!(mask in *filter => {
                if !self.keep(*mask) {
                    return false;
                }
            });
        });
        true
    }

    pub(super) const fn can_pass(mut self, filters: Filters<'_>) -> bool {
        self.keep_passing(filters)
    }

    pub(super) const fn can_fail(&self, filters: Filters<'_>) -> bool {
        each!(filter in filters.as_slice() => {
            each!(mask in *filter => {
                if self.0[mask.state.0] & !mask.bits != 0 {
                    return true;
                }
            });
        });
        false
    }
}

pub(super) const fn outside(mask: Mask) -> Mask {
    Mask { bits: !mask.bits, ..mask }
}

/// Whether they are the same masks in the same order.
pub(super) const fn are_equal(one: Filters<'_>, other: Filters<'_>) -> bool {
    each!(level in 0, 2 => {
        let (one, other) = (one[level], other[level]);
        if one.len() != other.len() {
            return false;
        }
        each!(index in 0, one.len() => {
            if one[index].state.0 != other[index].state.0 || one[index].bits != other[index].bits {
                return false;
            }
        });
    });
    true
}
