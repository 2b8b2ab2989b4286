use core::fmt;

use super::small_fn::OfStatus;
use super::{RuleStatus, SmallFn};

/// How many entities a [`Rule`](super::Rule) asks for. While that is zero, the rule does not fire.
pub struct Amount<C: ?Sized>(Source<C>);

enum Source<C: ?Sized> {
    Fixed(usize),
    AllFree,
    Computed(OfStatus<C, usize>),
}

impl<C: ?Sized> Amount<C> {
    /// Always `count`.
    pub fn fixed(count: usize) -> Self {
        Self(Source::Fixed(count))
    }

    /// One for each [free](RuleStatus::free_slots) slot.
    pub fn all_free() -> Self {
        Self(Source::AllFree)
    }

    /// What `count` returns once the rule's condition holds.
    pub fn computed(count: impl Fn(&RuleStatus, &C) -> usize + SmallFn) -> Self {
        Self(Source::Computed(OfStatus::new(count)))
    }

    pub(super) fn count(&self, status: &RuleStatus, context: &C) -> usize {
        match &self.0 {
            Source::Fixed(count) => *count,
            Source::AllFree => status.free_slots,
            Source::Computed(count) => count(status, context),
        }
    }
}

impl<C: ?Sized> Clone for Amount<C> {
    fn clone(&self) -> Self {
        match self.0 {
            Source::Fixed(count) => Self::fixed(count),
            Source::AllFree => Self::all_free(),
            Source::Computed(count) => Self(Source::Computed(count)),
        }
    }
}

impl<C: ?Sized> fmt::Debug for Amount<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Source::Fixed(count) => write!(f, "Amount({count})"),
            Source::AllFree => f.write_str("Amount(all free)"),
            Source::Computed(_) => f.write_str("Amount(..)"),
        }
    }
}
