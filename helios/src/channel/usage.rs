//! A channel's statistics, as a save keeps them.

use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::shape::Shape;
use crate::blueprint::Overflow;

/// A channel grows back to its saved capacity only this far, since a file can claim any.
const MAX_REGROWN_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    #[serde(deserialize_with = "saturating")]
    pub(crate) capacity: usize,
    #[serde(deserialize_with = "saturating")]
    pub(super) high_water: usize,
    pub(super) dropped: u64,
    #[serde(deserialize_with = "saturating")]
    pub(super) busiest_step: usize,
}

fn saturating<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    Ok(u64::deserialize(deserializer)?.try_into().unwrap_or(usize::MAX))
}

impl Usage {
    /// These statistics with a capacity that `fits`, if a channel of `T` with this shape can have one.
    pub(crate) fn fitted<T>(
        self,
        shape: Shape,
        overflow: Overflow,
        fits: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        // Each unit of capacity takes this many values in the two buffers together.
        let values = shape.grown_to(1).readable().saturating_add(1);
        let regrown = self.capacity.min(MAX_REGROWN_BYTES / size_of::<T>().max(1) / values);
        let mut capacity = shape.capacity;
        while overflow == Overflow::Grow
            && capacity > 0
            && (capacity <= regrown / 2 || !fits(capacity))
        {
            capacity = capacity.checked_mul(2)?;
        }
        fits(capacity).then_some(Self { capacity, ..self })
    }
}

impl Budget {
    pub(super) fn usage(&self) -> Usage {
        let Self { capacity, high_water, dropped, .. } = *self;
        Usage { capacity, high_water, dropped, busiest_step: 0 }
    }

    /// The caller has reserved the memory for the capacity.
    pub(super) fn restore(&mut self, Usage { capacity, high_water, dropped, .. }: Usage) {
        *self = Self { capacity, high_water, dropped, ..*self };
    }
}
