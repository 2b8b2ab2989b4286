//! A channel's capacity, its counters, and what happens when a push does not fit.

use super::ChannelStats;
use super::cursor::Waiter;
use crate::blueprint::Overflow;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) name: &'static str,
    pub(super) overflow: Overflow,
    /// The pushes that fit between two swaps. There is always memory for them.
    pub(super) capacity: usize,
    pub(super) high_water: usize,
    pub(super) dropped: u64,
}

impl Budget {
    #[inline]
    pub(super) fn new(name: &'static str, capacity: usize, overflow: Overflow) -> Self {
        Self { name, overflow, capacity, high_water: 0, dropped: 0 }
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

    #[cold]
    #[track_caller]
    pub(super) fn events_overflow(self, waiter: Option<Waiter>) -> ! {
        let Self { name, capacity, .. } = self;
        match waiter {
            Some(waiter) => panic!(
                "too many `{name}` events: the capacity is {capacity}, counting those that still wait \
                 for {waiter}. Raise it, declare `{name}[N, grow]` or `{name}[N, drop]`, or use `try_push`"
            ),
            None => panic!(
                "too many `{name}` events: the capacity is {capacity}. Raise it, declare \
                 `{name}[N, grow]` or `{name}[N, drop]`, or use `try_push`"
            ),
        }
    }

    #[cold]
    #[track_caller]
    pub(super) fn commands_overflow(self) -> ! {
        let Self { name, capacity, .. } = self;
        panic!(
            "too many `{name}` commands are waiting: the capacity is {capacity}. Raise it, declare \
             `{name}[N, grow]`, or use `try_push`"
        )
    }
}
