use core::fmt;

use super::small_fn::OfStatus;
use super::{RuleStatus, SmallFn};

/// How many entities a [`Rule`](super::Rule) asks for. While that is zero, the rule does not fire.
pub struct Amount<C: ?Sized>(AmountKind<C>);

enum AmountKind<C: ?Sized> {
    Fixed(usize),
    AllFree,
    Computed(OfStatus<C, usize>),
}

impl<C: ?Sized> Amount<C> {
    /// Always `count`.
    pub fn fixed(count: usize) -> Self {
        Self(AmountKind::Fixed(count))
    }

    /// One for each [free](RuleStatus::free_slots) slot.
    pub fn all_free() -> Self {
        Self(AmountKind::AllFree)
    }

    /// What `count` returns once the rule's condition holds.
    pub fn computed(count: impl Fn(&RuleStatus, &C) -> usize + SmallFn) -> Self {
        Self(AmountKind::Computed(OfStatus::new(count)))
    }

    pub(super) fn count(&self, status: &RuleStatus, context: &C) -> usize {
        match &self.0 {
            AmountKind::Fixed(count) => *count,
            AmountKind::AllFree => status.free_slots,
            AmountKind::Computed(count) => count(status, context),
        }
    }
}

impl<C: ?Sized> Clone for Amount<C> {
    fn clone(&self) -> Self {
        match self.0 {
            AmountKind::Fixed(count) => Self::fixed(count),
            AmountKind::AllFree => Self::all_free(),
            AmountKind::Computed(count) => Self(AmountKind::Computed(count)),
        }
    }
}

impl<C: ?Sized> fmt::Debug for Amount<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            AmountKind::Fixed(count) => write!(f, "Amount({count})"),
            AmountKind::AllFree => f.write_str("Amount(all free)"),
            AmountKind::Computed(_) => f.write_str("Amount(..)"),
        }
    }
}
