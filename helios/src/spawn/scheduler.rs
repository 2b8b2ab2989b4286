use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use super::{PlanConfirmed, Rule};
use crate::Time;
use crate::util::clone_fields;

/// Owns [`Rule`]s, and decides which of them are evaluated.
pub struct Scheduler<E, C: ?Sized = Time> {
    pub(super) rules: Vec<Rule<E, C>>,
    pub(super) policy: Policy,
}

clone_fields!([E, C: ?Sized] Scheduler<E, C> { rules, policy });

#[derive(Clone, Copy, Debug)]
pub(super) enum Policy {
    All,
    Cyclic { turn: usize },
}

impl<E, C: ?Sized> Scheduler<E, C> {
    /// Evaluates every rule every time, in order.
    pub fn all(rules: impl IntoIterator<Item = Rule<E, C>>) -> Self {
        Self { rules: Vec::from_iter(rules), policy: Policy::All }
    }

    /// Evaluates one rule until a plan of it is confirmed with at least one entity, then the next,
    /// and after the last the first again. A rule's timer counts from its predecessor's plan.
    pub fn cyclic(rules: impl IntoIterator<Item = Rule<E, C>>) -> Self {
        Self { rules: Vec::from_iter(rules), policy: Policy::Cyclic { turn: 0 } }
    }

    pub(super) fn reset(&mut self) {
        self.rules.iter_mut().for_each(Rule::reset);
        if let Policy::Cyclic { turn } = &mut self.policy {
            *turn = 0;
        }
    }

    pub(super) fn credit(&mut self, confirmation: &PlanConfirmed<E>) {
        if let Some(timer) = self.due().iter_mut().find_map(|rule| rule.credit(confirmation))
            && let Policy::Cyclic { turn } = &mut self.policy
        {
            self.rules[*turn].status.waited = Duration::ZERO;
            *turn = (*turn + 1) % self.rules.len();
            self.rules[*turn].take_over(timer);
        }
    }

    /// The rules whose turn it is.
    pub(super) fn due(&mut self) -> &mut [Rule<E, C>] {
        match self.policy {
            Policy::All => &mut self.rules,
            Policy::Cyclic { turn } => self.rules.get_mut(turn..=turn).unwrap_or_default(),
        }
    }
}

impl<E, C: ?Sized> fmt::Debug for Scheduler<E, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scheduler").field(&self.policy).field(&self.rules).finish()
    }
}
