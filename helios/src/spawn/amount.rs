use core::fmt;

use super::RuleStatus;

/// How many entities a [`Rule`](super::Rule) asks for. While that is zero, the rule does not fire.
pub struct Amount<C>(Source<C>);

enum Source<C> {
    Fixed(usize),
    Computed(fn(&RuleStatus, &C) -> usize),
}

impl<C> Amount<C> {
    /// Always `count`.
    pub fn fixed(count: usize) -> Self {
        Self(Source::Fixed(count))
    }

    /// One for each [free](RuleStatus::free_slots) slot.
    pub fn all_free() -> Self {
        Self::computed(|status, _| status.free_slots)
    }

    /// What `count` returns once the rule's condition holds.
    pub fn computed(count: fn(&RuleStatus, &C) -> usize) -> Self {
        Self(Source::Computed(count))
    }

    pub(super) fn count(&self, status: &RuleStatus, context: &C) -> usize {
        match self.0 {
            Source::Fixed(count) => count,
            Source::Computed(count) => count(status, context),
        }
    }
}

impl<C> Clone for Amount<C> {
    fn clone(&self) -> Self {
        match self.0 {
            Source::Fixed(count) => Self::fixed(count),
            Source::Computed(count) => Self::computed(count),
        }
    }
}

impl<C> fmt::Debug for Amount<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Source::Fixed(count) => write!(f, "Amount({count})"),
            Source::Computed(_) => f.write_str("Amount(..)"),
        }
    }
}
