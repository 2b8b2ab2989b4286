//! What every channel of events or commands keeps: its name, its capacity and its statistics.

use super::stats::ChannelStats;
use crate::blueprint::{Dialect, Overflow};

#[derive(Clone, Copy)]
// With 32-bit pointers, the alignment of `dropped` would pad this and each struct around it.
#[cfg_attr(target_pointer_width = "32", repr(Rust, packed(4)))]
pub(super) struct Budget {
    pub(super) name: &'static str,
    pub(super) overflow: Overflow,
    pub(super) dialect: Dialect,
    /// The pushes that fit between two swaps. There is always memory for them.
    pub(super) capacity: usize,
    pub(super) high_water: usize,
    pub(super) dropped: u64,
}

impl Budget {
    #[inline]
    pub(super) fn new(name: &'static str, capacity: usize, overflow: Overflow) -> Self {
        Self { name, overflow, dialect: Dialect::Macro, capacity, high_water: 0, dropped: 0 }
    }

    /// Raises the high water to `count`, if it is below.
    /// Whether a full channel grows. Testing the feature keeps the code for that out of a small device.
    #[inline]
    pub(super) fn grows(&self) -> bool {
        cfg!(feature = "alloc") && matches!(self.overflow, Overflow::Grow)
    }

    #[inline]
    pub(super) fn observe(&mut self, count: usize) {
        if count > self.high_water {
            crate::util::rarely();
            self.high_water = count;
        }
    }

    /// The capacity after the channel has grown once more.
    #[inline]
    pub(super) fn doubled(&self) -> usize {
        self.capacity.checked_mul(2).expect("capacity overflow")
    }

    /// `now` is the present count, which may not have been observed yet.
    pub(super) fn stats(&self, now: usize) -> ChannelStats {
        let Self { name, capacity, high_water, dropped, .. } = *self;
        ChannelStats {
            name,
            capacity,
            high_water: high_water.max(now).min(capacity),
            dropped,
            busiest_step: None,
        }
    }
}
