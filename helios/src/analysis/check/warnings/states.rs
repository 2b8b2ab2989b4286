//! Sets of the values that a loop's states can have together.

use crate::analysis::check::reach::{Filters, each_mask};
use crate::blueprint::limits::MAX_STATES;
use crate::blueprint::{Blueprint, Kind, Mask};
use crate::util::each;

/// Some variants of each state, in every combination.
#[derive(Clone, Copy)]
pub(in crate::analysis::check) struct States<'a> {
    variants: [u64; MAX_STATES],
    parents: &'a [Option<Mask>],
}

impl<'a> States<'a> {
    pub(super) const fn any(blueprint: &Blueprint<'a>) -> Self {
        let mut states = Self { variants: [0; MAX_STATES], parents: blueprint.parents };
        each!(slot in blueprint.slots => {
            if let Kind::State(state) = &slot.kind {
                states.variants[state.id.0] = state.all();
            }
        });
        states
    }

    /// Keeps those that pass `mask`, and tells whether any is left.
    pub(super) const fn keep(&mut self, mask: Mask) -> bool {
        self.variants[mask.state.0] &= mask.bits;
        self.variants[mask.state.0] != 0
    }

    /// Keeps those that pass both filters, and tells whether any is left.
    pub(super) const fn keep_passing(&mut self, filters: Filters<'_>) -> bool {
        each_mask!(mask in filters, self.parents => {
            if !self.keep(mask) {
                return false;
            }
        });
        true
    }

    pub(super) const fn can_pass(mut self, filters: Filters<'_>) -> bool {
        self.keep_passing(filters)
    }

    pub(super) const fn can_fail(&self, filters: Filters<'_>) -> bool {
        each_mask!(mask in filters, self.parents => {
            if self.variants[mask.state.0] & !mask.bits != 0 {
                return true;
            }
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
