use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use super::RuleStatus;
use super::reserved::clone_fields;

/// When a [`Rule`](super::Rule) fires. `C` is the spawn system's context.
pub struct Condition<C> {
    pub(super) interval: Duration,
    free_slots: usize,
    tests: Vec<fn(&RuleStatus, &C) -> bool>,
}

clone_fields!([C] Condition<C> { interval, free_slots, tests });

impl<C> Condition<C> {
    const ALWAYS: Self = Self { interval: Duration::ZERO, free_slots: 0, tests: Vec::new() };

    /// Holds once the rule has [waited](RuleStatus::waited) for `interval`.
    ///
    /// The period does not drift with the frame rate, and a long frame causes no burst. After a
    /// plan that spawned nothing it still holds, so the rule tries again.
    pub fn every(interval: Duration) -> Self {
        Self { interval, ..Self::ALWAYS }
    }

    /// Holds while at least `count` slots are [free](RuleStatus::free_slots).
    pub fn free_slots(count: usize) -> Self {
        Self { free_slots: count, ..Self::ALWAYS }
    }

    /// Holds while `test` says so.
    pub fn custom(test: fn(&RuleStatus, &C) -> bool) -> Self {
        Self { tests: Vec::from([test]), ..Self::ALWAYS }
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

impl<C> fmt::Debug for Condition<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Condition")
            .field("interval", &self.interval)
            .field("free_slots", &self.free_slots)
            .finish_non_exhaustive()
    }
}
