//! The commands that the spawn manager takes, and the event that it answers with.

use core::fmt;
use core::marker::PhantomData;

use super::random::Random;
use super::{Profile, RuleId};
use crate::util::clone_fields;

/// The command to add one entity. Its handler is [`SpawnManager::spawn`](super::SpawnManager::spawn).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Spawn<E>(pub E);

/// The command to remove the entity with this handle, if it still exists. Its handler is
/// [`SpawnManager::despawn`](super::SpawnManager::despawn).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Despawn<H>(pub H);

/// Tells a rule's plans apart, so that a confirmation from before a reset credits nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct PlanNumber(u64);

impl PlanNumber {
    pub(super) fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// The command that a [`SpawnSystem`](super::SpawnSystem) pushes when a rule fires. Its handler is
/// [`SpawnManager::plan`](super::SpawnManager::plan), and it needs a capacity of one for each rule.
pub struct ScheduledPlan<E> {
    /// The rule that fired.
    pub rule: RuleId,
    /// How many entities it asks for.
    pub amount: usize,
    pub(super) profile: Profile<E>,
    pub(super) random: Random,
    pub(super) ticket: PlanNumber,
}

clone_fields!([E] ScheduledPlan<E> { rule, amount, profile, random, ticket });

impl<E> fmt::Debug for ScheduledPlan<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScheduledPlan")
            .field("rule", &self.rule)
            .field("amount", &self.amount)
            .finish_non_exhaustive()
    }
}

/// The event that answers a [`ScheduledPlan`].
///
/// Declare it as `frame PlanConfirmed<E>[N, hold]`, with `N` at least the number of rules. `hold`
/// keeps it for the spawn system while the game is paused.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
pub struct PlanConfirmed<E> {
    /// The rule that fired.
    pub rule: RuleId,
    /// How many entities were spawned: fewer than planned, or none, if the target lacked room.
    pub spawned: usize,
    pub(super) ticket: PlanNumber,
    #[cfg_attr(feature = "save", serde(skip))]
    pub(super) entity: PhantomData<fn() -> E>,
}

impl<E> PlanConfirmed<E> {
    /// A confirmation for a unit test of a system that reads them. No spawn system credits it.
    pub fn new(rule: RuleId, spawned: usize) -> Self {
        Self { rule, spawned, ticket: PlanNumber::default(), entity: PhantomData }
    }
}

clone_fields!([E] PlanConfirmed<E> { rule, spawned, ticket, entity });

impl<E> fmt::Debug for PlanConfirmed<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlanConfirmed")
            .field("rule", &self.rule)
            .field("spawned", &self.spawned)
            .finish_non_exhaustive()
    }
}
