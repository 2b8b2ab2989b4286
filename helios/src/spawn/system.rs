use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::random::Random;
use super::rule::Evaluation;
use super::{PlanConfirmed, Pool, Rule, RuleId, RuleStatus, ScheduledPlan, Scheduler, SpawnTarget};
use crate::util::clone_fields;
use crate::{CommandWriter, EventReader, Time};

/// The system that runs [`Scheduler`]s, to spawn entities of type `E` into the target `T`.
///
/// `C` is the *context* that the rules' functions are given: any resource (`T` too), state, or lent
/// value that borrows nothing. [The module's page](super) shows a whole loop.
pub struct SpawnSystem<E, C: ?Sized = Time, T = Pool<E>> {
    pub(super) schedulers: Vec<Scheduler<E, C>>,
    pub(super) random: Random,
    target: PhantomData<fn(&T)>,
}

clone_fields!([E, C: ?Sized, T] SpawnSystem<E, C, T> { schedulers, random, target });

impl<E, C: ?Sized, T: SpawnTarget<E>> SpawnSystem<E, C, T> {
    /// Takes the schedulers, in the order of evaluation. All randomness follows from `seed`.
    ///
    /// # Panics
    /// If two rules have the same id.
    #[track_caller]
    pub fn new(seed: u64, schedulers: impl IntoIterator<Item = Scheduler<E, C>>) -> Self {
        let schedulers = Vec::from_iter(schedulers);
        let system = Self { schedulers, random: Random(seed), target: PhantomData };
        let mut ids = BTreeSet::new();
        for Rule { id, .. } in system.rules() {
            assert!(ids.insert(id), "two spawn rules have the id {id:?}; give each its own");
        }
        system
    }

    /// Credits the confirmations, evaluates the rules, and pushes a plan for each that is ready.
    /// A rule does not fire while its last plan is unconfirmed.
    ///
    /// # Panics
    /// If a confirmation was lost, as it is in a pause when [`PlanConfirmed`] lacks `hold`.
    pub fn update(
        &mut self,
        time: &Time,
        context: &C,
        target: &T,
        confirmations: EventReader<'_, PlanConfirmed<E>>,
        mut plans: CommandWriter<'_, ScheduledPlan<E>>,
    ) {
        for confirmation in confirmations {
            for scheduler in &mut self.schedulers {
                scheduler.credit(confirmation);
            }
        }
        let free_slots = target.free_slots();
        let mut evaluation = Evaluation { time, context, free_slots, random: &mut self.random };
        let due = self.schedulers.iter_mut().flat_map(Scheduler::due);
        plans.extend(due.filter_map(|rule| rule.evaluate(&mut evaluation)));
    }

    /// The status of a rule, or `None` if no rule has that id.
    pub fn status(&self, id: RuleId) -> Option<RuleStatus> {
        self.rules().find(|rule| rule.id == id).map(|rule| rule.status)
    }

    /// Starts every timer, count and cycle over, for a new game. The random numbers go on, so the
    /// new game differs from the last.
    ///
    /// A plan that was pushed earlier credits nothing, but is still carried out. So begin a game
    /// after a flush, as an `enter` hook does at the start of a frame or the end of a fixed step.
    pub fn reset(&mut self) {
        self.schedulers.iter_mut().for_each(Scheduler::reset);
    }

    fn rules(&self) -> impl Iterator<Item = &Rule<E, C>> {
        self.schedulers.iter().flat_map(|scheduler| &scheduler.rules)
    }
}

impl<E, C: ?Sized, T> fmt::Debug for SpawnSystem<E, C, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SpawnSystem").field(&self.schedulers).finish()
    }
}
