//! A channel's statistics, as a save keeps them.

use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::shape::Shape;
use crate::blueprint::Overflow;
use crate::blueprint::limits::MAX_STRETCH;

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
    /// How many of the waiting values take no room from what the host adds before the next frame.
    #[serde(default, deserialize_with = "saturating", skip_serializing_if = "is_zero")]
    pub(crate) carried: usize,
    /// How many of the waiting commands, at their end, the host has submitted. Format 1 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) submitted: Option<u64>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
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

    /// The same for a queue of `count` commands, which carries those beyond its capacity if it stretches.
    pub(crate) fn for_commands<C>(
        self,
        shape: Shape,
        overflow: Overflow,
        count: usize,
    ) -> Option<Self> {
        let most_carried =
            if shape.stretches { shape.capacity.saturating_mul(MAX_STRETCH - 1) } else { 0 };
        let carried =
            self.carried.clamp(count.saturating_sub(shape.capacity), count).min(most_carried);
        Self { carried, ..self }
            .fitted::<C>(shape, overflow, |capacity| count - carried <= capacity)
    }

    pub(crate) fn with_submitted(self, submitted: Option<u64>) -> Self {
        Self { submitted, ..self }
    }

    /// These statistics for a channel that holds nothing.
    pub(crate) fn emptied(self) -> Self {
        Self { carried: 0, submitted: None, ..self }
    }
}

impl Budget {
    pub(super) fn usage(&self) -> Usage {
        let Self { capacity, high_water, dropped, .. } = *self;
        Usage { capacity, high_water, dropped, ..Usage::default() }
    }

    /// The caller has reserved the memory for the capacity.
    pub(super) fn restore(&mut self, Usage { capacity, high_water, dropped, .. }: Usage) {
        *self = Self { capacity, high_water, dropped, ..*self };
    }
}
