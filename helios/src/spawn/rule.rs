use core::any::type_name;
use core::fmt;
use core::time::Duration;

use super::messages::PlanNumber;
use super::random::Random;
use super::small_fn::OfContext;
use super::{
    Amount, Condition, PlanConfirmed, Profile, RuleId, RuleStatus, ScheduledPlan, SmallFn,
};
use crate::time::{Carry, Time};
use crate::util::clone_fields;

/// A confirmation comes in the next frame that the system runs in. After this many, it is lost.
const FRAMES_UNTIL_LOST: u8 = 3;

/// Says when to spawn entities of type `E`, how many, and with which profile.
pub struct Rule<E, C: ?Sized = Time> {
    pub(super) id: RuleId,
    condition: Condition<C>,
    amount: Amount<C>,
    profile: OfContext<C, Profile<E>>,
    pub(super) status: RuleStatus,
    pub(super) carry: Carry,
    pub(super) last_plan: PlanNumber,
    pub(super) unconfirmed: Option<UnconfirmedPlan>,
}

clone_fields!([E, C: ?Sized] Rule<E, C> {
    id, condition, amount, profile, status, carry, last_plan, unconfirmed
});

/// A plan that the rule has pushed, and whose [`PlanConfirmed`] has not come back yet.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct UnconfirmedPlan {
    /// The time that comes off the timer if the plan succeeds.
    spent: Duration,
    /// The time that was on the timer beyond `spent` when the rule fired.
    remainder: Duration,
    frames_waited: u8,
    last_frame: u64,
    /// The plan comes from a save, which may have left its confirmation out. So a confirmation
    /// that never comes is no mistake.
    #[cfg_attr(feature = "save", serde(skip))]
    is_loaded: bool,
}

#[cfg(feature = "save")]
impl UnconfirmedPlan {
    pub(super) fn loaded(self) -> Self {
        Self { is_loaded: true, ..self }
    }
}

/// The timer that one rule of a cyclic scheduler hands to the next.
pub(super) struct CycleTimer {
    waited: Duration,
    /// The part of `waited` that lies before the last plan.
    remainder: Duration,
    carry: Carry,
}

/// What the rules share during one run of the spawn system.
pub(super) struct Evaluation<'a, C: ?Sized> {
    pub(super) time: &'a Time,
    pub(super) context: &'a C,
    pub(super) free_slots: usize,
    pub(super) random: &'a mut Random,
}

impl<E, C: ?Sized> Rule<E, C> {
    /// Makes a rule. `profile` is called each time that it fires, so an emitter can move.
    pub fn new(
        id: RuleId,
        condition: Condition<C>,
        amount: Amount<C>,
        profile: impl Fn(&C) -> Profile<E> + SmallFn,
    ) -> Self {
        let (profile, (status, carry, last_plan)) = (OfContext::new(profile), Default::default());
        Self { id, condition, amount, profile, status, carry, last_plan, unconfirmed: None }
    }

    pub(super) fn reset(&mut self) {
        (self.status, self.carry) = Default::default();
        self.unconfirmed = None;
    }

    /// Takes the confirmation if it is the awaited one, and returns the timer if that was a success.
    pub(super) fn credit(&mut self, confirmation: &PlanConfirmed<E>) -> Option<CycleTimer> {
        let is_ours = confirmation.rule == self.id && confirmation.ticket == self.last_plan;
        match self.unconfirmed.take_if(|_| is_ours) {
            Some(plan) if confirmation.spawned > 0 => {
                self.status.waited = self.status.waited.saturating_sub(plan.spent);
                self.status.successes = self.status.successes.saturating_add(1);
                self.status.spawned =
                    self.status.spawned.saturating_add(confirmation.spawned as u64);
                Some(CycleTimer {
                    waited: self.status.waited,
                    remainder: plan.remainder,
                    carry: self.carry,
                })
            }
            _ => None,
        }
    }

    /// Goes on with the timer of the rule before. A remainder as long as this rule's whole interval
    /// is dropped, since missed periods are never made up.
    pub(super) fn take_over(&mut self, CycleTimer { waited, remainder, carry }: CycleTimer) {
        self.carry = carry;
        let is_skipped = remainder >= self.condition.interval;
        self.status.waited = if is_skipped { waited.saturating_sub(remainder) } else { waited };
    }

    pub(super) fn evaluate(
        &mut self,
        evaluation: &mut Evaluation<'_, C>,
    ) -> Option<ScheduledPlan<E>> {
        let delta = self.carry.exact_delta(evaluation.time);
        let waited = self.status.waited.saturating_add(delta);
        // While a plan is unconfirmed, its interval is still on the timer, in front of the next one.
        let interval = self.condition.interval;
        let goal = self.unconfirmed.map_or(interval, |plan| plan.spent.saturating_add(interval));
        self.status.waited = self.carry.round_up(waited, goal, evaluation.time);
        self.status.free_slots = evaluation.free_slots;
        if self.awaits_confirmation(evaluation.time.frame())
            || !self.condition.holds(&self.status, evaluation.context)
        {
            return None;
        }
        let amount = self.amount.count(&self.status, evaluation.context);
        if amount == 0 {
            return None;
        }
        evaluation.free_slots = evaluation.free_slots.saturating_sub(amount);
        self.last_plan = self.last_plan.next();
        let spent = self.time_spent(delta);
        self.unconfirmed = Some(UnconfirmedPlan {
            spent,
            remainder: self.status.waited.saturating_sub(spent),
            frames_waited: 0,
            last_frame: evaluation.time.frame(),
            is_loaded: false,
        });
        Some(ScheduledPlan {
            rule: self.id,
            amount,
            profile: (self.profile)(evaluation.context),
            random: evaluation.random.fork(),
            ticket: self.last_plan,
        })
    }

    /// A timer that ran out within this frame keeps the frame's remainder, so that it does not
    /// drift. One that was held up, or is a whole period late, starts from zero.
    fn time_spent(&self, delta: Duration) -> Duration {
        let interval = self.condition.interval;
        let late_by = self.status.waited.saturating_sub(interval);
        if late_by < delta.min(interval) { interval } else { self.status.waited }
    }

    fn awaits_confirmation(&mut self, frame: u64) -> bool {
        let Some(plan) = &mut self.unconfirmed else { return false };
        plan.frames_waited = plan.frames_waited.saturating_add((plan.last_frame != frame).into());
        plan.last_frame = frame;
        if plan.is_loaded && plan.frames_waited >= FRAMES_UNTIL_LOST {
            self.unconfirmed = None;
            return false;
        }
        // The rule would otherwise stay silent for ever, with nothing to show why.
        assert!(
            plan.frames_waited < FRAMES_UNTIL_LOST,
            "the plan of {:?} was never confirmed to its spawn system. To keep confirmations \
             through a pause, declare `frame PlanConfirmed<{}>[N, hold]`, without `drop`. After \
             taking the system out of a dynamic loop and putting it back, call its `reset`",
            self.id,
            type_name::<E>(),
        );
        true
    }
}

impl<E, C: ?Sized> fmt::Debug for Rule<E, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule")
            .field("id", &self.id)
            .field("condition", &self.condition)
            .field("amount", &self.amount)
            .field("status", &self.status)
            .finish_non_exhaustive()
    }
}
