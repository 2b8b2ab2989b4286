use core::any::type_name;
use core::fmt;
use core::time::Duration;

use super::messages::Ticket;
use super::random::Random;
use super::small_fn::OfContext;
use super::{Amount, Condition, PlanConfirmed, Profile, ScheduledPlan, SmallFn};
use crate::Time;
use crate::util::clone_fields;

/// A confirmation comes in the next frame that the system runs in. After this many, it is lost.
const FRAMES_UNTIL_LOST: u8 = 3;

/// Names a [`Rule`] among all that spawn the same type. Keep the ids in constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct RuleId(pub u32);

/// What a [`Rule`] has done so far, and what it saw when it was last evaluated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct RuleStatus {
    /// The time on the rule's timer. It runs only while the spawn system does, and starts over
    /// from each plan that succeeds. The rules of a cyclic scheduler hand one timer on.
    pub waited: Duration,
    /// The target's free slots, less those that earlier rules have just planned to fill.
    pub free_slots: usize,
    /// How many of its plans were confirmed with at least one entity.
    pub successes: u64,
    /// How many entities those plans spawned.
    pub spawned: u64,
}

/// Says when to spawn entities of type `E`, how many, and with which profile.
pub struct Rule<E, C: ?Sized = Time> {
    pub(super) id: RuleId,
    condition: Condition<C>,
    amount: Amount<C>,
    profile: OfContext<C, Profile<E>>,
    pub(super) status: RuleStatus,
    pub(super) last_ticket: Ticket,
    pub(super) unconfirmed: Option<Unconfirmed>,
}

clone_fields!([E, C: ?Sized] Rule<E, C> {
    id, condition, amount, profile, status, last_ticket, unconfirmed
});

#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Unconfirmed {
    /// What comes off the timer if the plan succeeds.
    spent: Duration,
    /// What that leaves of the frame in which it fired.
    remainder: Duration,
    frames_waited: u8,
    last_frame: u64,
    /// The save that it came from may have left the confirmation out.
    #[cfg_attr(feature = "save", serde(skip))]
    is_loaded: bool,
}

#[cfg(feature = "save")]
impl Unconfirmed {
    pub(super) fn loaded(self) -> Self {
        Self { is_loaded: true, ..self }
    }
}

/// What one rule of a cycle hands to the next.
pub(super) struct Timer {
    waited: Duration,
    /// The part of `waited` that lies before the last plan.
    remainder: Duration,
}

/// What the rules share during one run of the spawn system.
pub(super) struct Round<'a, C: ?Sized> {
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
        let (profile, (status, last_ticket)) = (OfContext::new(profile), Default::default());
        Self { id, condition, amount, profile, status, last_ticket, unconfirmed: None }
    }

    pub(super) fn reset(&mut self) {
        self.status = RuleStatus::default();
        self.unconfirmed = None;
    }

    /// Takes the confirmation if it is the awaited one, and returns the timer if that was a success.
    pub(super) fn credit(&mut self, confirmation: &PlanConfirmed<E>) -> Option<Timer> {
        let is_ours = confirmation.rule == self.id && confirmation.ticket == self.last_ticket;
        match self.unconfirmed.take_if(|_| is_ours) {
            Some(plan) if confirmation.spawned > 0 => {
                self.status.waited = self.status.waited.saturating_sub(plan.spent);
                self.status.successes = self.status.successes.saturating_add(1);
                self.status.spawned =
                    self.status.spawned.saturating_add(confirmation.spawned as u64);
                Some(Timer { waited: self.status.waited, remainder: plan.remainder })
            }
            _ => None,
        }
    }

    /// Goes on with another rule's timer, but as ever without a remainder of a whole period.
    pub(super) fn take_over(&mut self, Timer { waited, remainder }: Timer) {
        let is_skipped = remainder >= self.condition.interval;
        self.status.waited = if is_skipped { waited.saturating_sub(remainder) } else { waited };
    }

    pub(super) fn evaluate(&mut self, round: &mut Round<'_, C>) -> Option<ScheduledPlan<E>> {
        self.status.waited = self.status.waited.saturating_add(round.time.delta());
        self.status.free_slots = round.free_slots;
        if self.awaits_confirmation(round.time.frame())
            || !self.condition.holds(&self.status, round.context)
        {
            return None;
        }
        let amount = self.amount.count(&self.status, round.context);
        if amount == 0 {
            return None;
        }
        round.free_slots = round.free_slots.saturating_sub(amount);
        self.last_ticket = self.last_ticket.next();
        let spent = self.time_spent(round.time.delta());
        self.unconfirmed = Some(Unconfirmed {
            spent,
            remainder: self.status.waited.saturating_sub(spent),
            frames_waited: 0,
            last_frame: round.time.frame(),
            is_loaded: false,
        });
        Some(ScheduledPlan {
            rule: self.id,
            amount,
            profile: (self.profile)(round.context),
            random: round.random.fork(),
            ticket: self.last_ticket,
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
