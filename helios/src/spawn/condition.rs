use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use super::small_fn::OfStatus;
use super::{RuleStatus, SmallFn};
use crate::util::clone_fields;

/// When a [`Rule`](super::Rule) fires. `C` is the spawn system's context.
pub struct Condition<C: ?Sized> {
    pub(super) interval: Duration,
    free_slots: usize,
    tests: Vec<OfStatus<C, bool>>,
}

clone_fields!([C: ?Sized] Condition<C> { interval, free_slots, tests });

impl<C: ?Sized> Condition<C> {
    const ALWAYS: Self = Self { interval: Duration::ZERO, free_slots: 0, tests: Vec::new() };

    /// Holds once the rule has [waited](RuleStatus::waited) for `interval`.
    ///
    /// It keeps its beat at any frame rate: a late plan brings the next one nearer. Whole periods
    /// that a long frame skips are not made up. After a plan that spawned nothing it still holds,
    /// so the rule tries again.
    pub fn every(interval: Duration) -> Self {
        Self { interval, ..Self::ALWAYS }
    }

    /// Holds while at least `count` slots are [free](RuleStatus::free_slots).
    pub fn free_slots(count: usize) -> Self {
        Self { free_slots: count, ..Self::ALWAYS }
    }

    /// Holds while `test` says so.
    pub fn custom(test: impl Fn(&RuleStatus, &C) -> bool + SmallFn) -> Self {
        Self { tests: Vec::from([OfStatus::new(test)]), ..Self::ALWAYS }
    }

    /// Holds while all of `conditions` do; with none, always.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        conditions.into_iter().fold(Self::ALWAYS, |mut all, condition| {
            all.interval = all.interval.max(condition.interval);
            all.free_slots = all.free_slots.max(condition.free_slots);
            all.tests.extend(condition.tests);
            all
        })
    }

    pub(super) fn holds(&self, status: &RuleStatus, context: &C) -> bool {
        status.waited >= self.interval
            && status.free_slots >= self.free_slots
            && self.tests.iter().all(|test| test(status, context))
    }
}

impl<C: ?Sized> fmt::Debug for Condition<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Condition")
            .field("interval", &self.interval)
            .field("free_slots", &self.free_slots)
            .finish_non_exhaustive()
    }
}
