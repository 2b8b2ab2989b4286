//! Turns the moments of a watched frame into its steps.
//!
//! A tracer does only as much as it is asked to. It follows any values, it may keep a ledger of messages,
//! and it may account for the systems that are skipped.
#![allow(unsafe_code)]

mod ledger;
mod skips;
mod targets;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::time::Duration;

use ledger::Ledger;
pub(crate) use ledger::Listing;
use skips::Skips;
pub(crate) use targets::{Keeps, Target, add_changes};

use super::frame::Frame;
use super::look::Look;
use super::model::{Model, Role};
use super::report::{Actor, Fault, List, Loss, Origin, Skipped, Step, Trace, Turn};
use crate::blueprint::{SlotId, SystemId};
use crate::compiled::Moment;
use crate::encoding::value::Value;
use crate::frame::Decision;

pub(crate) struct Tracer<'a> {
    model: &'a Model,
    targets: Vec<Target>,
    /// For each system, the targets whose items it borrows.
    borrowed: Vec<Vec<usize>>,
    /// The most changes that a step keeps.
    limit: usize,
    ledger: Option<Ledger<'a>>,
    skips: Option<Skips>,
    frame: Frame,
    turn: Turn,
    /// The system that is running, and its step if the ledger has begun one.
    running: Option<(SystemId, Option<Step>)>,
    /// The system whose return was the last moment. What it borrows has been compared since anything ran.
    just_returned: Option<SystemId>,
    /// How many times each system has been called in this frame.
    calls: Vec<usize>,
    steps: Vec<Step>,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        Self {
            model,
            targets: Vec::new(),
            borrowed: alloc::vec![Vec::new(); model.systems.len()],
            limit: usize::MAX,
            ledger: None,
            skips: None,
            frame: Frame::FIRST,
            turn: Turn::default(),
            running: None,
            just_returned: None,
            calls: alloc::vec![0; model.systems.len()],
            steps: Vec::new(),
        }
    }

    /// One that leaves nothing out, for comparing two runs of a frame.
    pub(crate) fn complete(model: &'a Model, look: &dyn Look) -> Self {
        let mut tracer = Self::new(model);
        tracer.follow(look, Target::all(model, |_| usize::MAX), usize::MAX);
        tracer.open_ledger(look, Frame::FIRST, Listing::up_to(usize::MAX));
        tracer
    }

    /// Follows these values from now on. Each step keeps `limit` of their changes.
    pub(crate) fn follow(&mut self, look: &dyn Look, mut targets: Vec<Target>, limit: usize) {
        for target in &mut targets {
            _ = target.refresh(self.model, look);
        }
        let of_system = |items: &Vec<_>| {
            (0..targets.len()).filter(|&it| items.contains(&targets[it].path().item)).collect()
        };
        self.borrowed = self.model.borrowed.iter().map(of_system).collect();
        (self.targets, self.limit) = (targets, limit);
    }

    pub(crate) fn keep_changes(&mut self, limit: usize) {
        self.limit = limit;
    }

    pub(crate) fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// Tracks messages from now on. Those that wait already are said to be from the start, before `frame`.
    pub(crate) fn open_ledger(&mut self, look: &dyn Look, frame: Frame, listing: Listing) {
        let opening = Origin { frame, by: Actor::Start, turn: Turn::default(), nth: 0 };
        self.ledger = Some(Ledger::open(self.model, look, opening, listing));
    }

    pub(crate) fn list(&mut self, listing: Listing) {
        if let Some(ledger) = &mut self.ledger {
            ledger.listing = listing;
        }
    }

    pub(crate) fn account_for_skips(&mut self) {
        self.skips = Some(Skips::default());
    }

    /// The events that the last frame has discarded unread.
    pub(crate) fn unread(&self) -> &[(SlotId, Origin)] {
        self.ledger.as_ref().map_or(&[], |ledger| &ledger.unread)
    }

    fn origin(&self, by: Actor) -> Origin {
        Origin { frame: self.frame, by, turn: self.turn, nth: 0 }
    }

    fn system(&self, system: SystemId) -> Actor {
        Actor::System(self.model.systems[system.0].clone())
    }

    /// Comes before the frame's inputs.
    pub(crate) fn begin_frame(&mut self, frame: Frame) {
        (self.frame, self.turn, self.just_returned) = (frame, Turn::default(), None);
        self.calls.fill(0);
        if let Some(ledger) = &mut self.ledger {
            ledger.unread.clear();
        }
    }

    /// The step of this actor, if it is the last one, or else a new one.
    fn last_step<'s>(steps: &'s mut Vec<Step>, by: &Actor, turn: Turn) -> &'s mut Step {
        if !steps
            .last()
            .is_some_and(|last| last.by == *by && last.turn == turn && last.skipped.is_none())
        {
            steps.push(Step::new(by.clone(), turn));
        }
        steps.last_mut().expect("there is one now")
    }

    /// The host has given the loop an event, a command or a request.
    pub(crate) fn given(&mut self, look: &dyn Look, slot: SlotId, value: &dyn Fn() -> Value) {
        let origin = self.origin(Actor::Host);
        if let Some(ledger) = &mut self.ledger {
            let step = Self::last_step(&mut self.steps, &Actor::Host, self.turn);
            ledger.given(look, (step, &origin), slot, value);
        }
    }

    /// The host has edited the loop.
    pub(crate) fn edited(&mut self, look: &dyn Look) {
        self.compare_all(look, &Actor::Edit, |role| role != Role::Recorded);
        let origin = self.origin(Actor::Edit);
        if let Some(ledger) = &mut self.ledger {
            ledger.reopen(look, origin.clone());
        }
    }

    /// Comes after the frame's inputs, when its `#[record]` values are known.
    pub(crate) fn before_run(&mut self, look: &dyn Look) {
        self.compare_all(look, &Actor::Host, |role| role == Role::Recorded);
    }

    #[inline]
    pub(crate) fn hear(&mut self, look: &dyn Look, moment: Moment) {
        match moment {
            Moment::Call(system, decision) => self.before_call(look, system, decision),
            Moment::Returned => self.after_call(look, true),
            Moment::Failed => {}
            Moment::Node(occasion, node) => {
                self.end_streaks(look);
                if let Some(ledger) = &mut self.ledger {
                    ledger.before_actions(look, occasion, node);
                }
                if let Some(skips) = &mut self.skips {
                    let skipped = skips.at_node(self.model, look, occasion, node);
                    self.add_skipped(skipped);
                }
            }
            Moment::StatesRequested => {
                self.end_streaks(look);
                if let Some(ledger) = &mut self.ledger {
                    ledger.take_requests(look);
                }
            }
            Moment::StatesSwitched => {
                self.end_streaks(look);
                self.turn.0 += 1;
                if let Some(ledger) = &self.ledger {
                    self.steps.push(Step {
                        read: ledger.requests_for(None),
                        ..Step::new(Actor::Loop, self.turn)
                    });
                }
                self.compare_all(look, &Actor::Loop, |_| true);
                self.turn.0 += 1;
            }
        }
    }

    fn add_skipped(&mut self, skipped: Vec<Skipped>) {
        let step = |skipped| Step { skipped: Some(skipped), ..Step::new(Actor::Loop, self.turn) };
        self.steps.extend(skipped.into_iter().map(step));
    }

    fn before_call(&mut self, look: &dyn Look, system: SystemId, decision: Decision) {
        if let Some(skips) = &mut self.skips {
            let skipped = skips.before_call(self.model, look, system.0);
            self.add_skipped(skipped);
        }
        for index in 0..self.borrowed[system.0].len() {
            let target = self.borrowed[system.0][index];
            let last = self.targets[target].streak.map(|(last, _)| last);
            let is_fresh = last.is_some()
                && last == self.just_returned
                && self.targets[target].uncompared == 0;
            let goes_on = last == Some(system) && self.targets[target].uncompared > 0;
            if !is_fresh && !goes_on {
                self.compare(look, target, &Actor::Loop);
            }
        }
        self.turn.0 += 1;
        let mut step = self.ledger.is_some().then(|| Step::new(self.system(system), self.turn));
        if let (Some(ledger), Some(step)) = (&mut self.ledger, &mut step) {
            ledger.before_call(look, step, system, decision);
        }
        self.running = Some((system, step));
    }

    fn after_call(&mut self, look: &dyn Look, has_returned: bool) {
        let Some((system, mut step)) = self.running.take() else { return };
        if let Some(step) = &mut step {
            let origin = self.origin(step.by.clone());
            if let Some(ledger) = &mut self.ledger {
                // SAFETY: `running` has this step only between the two calls of the ledger for it.
                unsafe { ledger.after_call(look, (step, &origin), system, has_returned) };
            }
        }
        for &target in &self.borrowed[system.0] {
            let target = &mut self.targets[target];
            if !target.defers(system)
                && let Some(before) = target.refresh(self.model, look)
            {
                let by = || Actor::System(self.model.systems[system.0].clone());
                target.report(
                    before.as_ref(),
                    step.get_or_insert_with(|| Step::new(by(), self.turn)),
                    self.limit,
                );
            }
        }
        if let Some(step) = step.filter(|step| !step.is_idle() || !has_returned) {
            self.steps.push(Step { nth: self.calls[system.0], ..step });
        }
        self.calls[system.0] += 1;
        self.just_returned = Some(system);
    }

    /// Compares one value. A change is the actor's, unless calls that may have made it are uncompared.
    fn compare(&mut self, look: &dyn Look, target: usize, by: &Actor) {
        let calls = core::mem::take(&mut self.targets[target].uncompared);
        let Some(before) = self.targets[target].refresh(self.model, look) else { return };
        let step = match self.targets[target].streak.filter(|_| calls > 0) {
            Some((system, _)) if calls == 1 => {
                let by = self.system(system);
                let step = Self::last_step(&mut self.steps, &by, self.turn);
                step.nth = self.calls[system.0].saturating_sub(1);
                step
            }
            Some((system, _)) => {
                let step = Step {
                    calls,
                    nth: self.calls[system.0],
                    ..Step::new(self.system(system), self.turn)
                };
                self.steps.push(step);
                self.steps.last_mut().expect("there is one now")
            }
            None => Self::last_step(&mut self.steps, by, self.turn),
        };
        self.targets[target].report(before.as_ref(), step, self.limit);
    }

    fn compare_all(&mut self, look: &dyn Look, by: &Actor, is_wanted: impl Fn(Role) -> bool) {
        for target in 0..self.targets.len() {
            if is_wanted(self.model.item(self.targets[target].path().item).role) {
                self.compare(look, target, by);
            }
        }
    }

    /// Comes before the loop may change anything itself.
    fn end_streaks(&mut self, look: &dyn Look) {
        if self.just_returned.take().is_some() {
            for target in 0..self.targets.len() {
                if self.targets[target].uncompared > 0 {
                    self.compare(look, target, &Actor::Loop);
                }
                self.targets[target].streak = None;
            }
        }
    }

    pub(crate) fn end_frame(
        &mut self,
        look: &dyn Look,
        delta: Duration,
        fault: Option<Fault>,
    ) -> Trace {
        let panicked = self.running.is_some().then_some(self.steps.len());
        self.after_call(look, false);
        self.end_streaks(look);
        self.turn.0 += 1;
        let of_calls = self.steps.len();
        self.compare_all(look, &Actor::Loop, |role| role != Role::Recorded);
        if let Some(first) = panicked {
            // What the loop has changed is only noticed now, but it came before the call that panicked.
            self.steps[first..].rotate_left(of_calls - first);
        }
        if let Some(ledger) = &mut self.ledger {
            ledger.end_frame(look);
        }
        let mut unread = BTreeMap::new();
        self.unread()
            .iter()
            .for_each(|(slot, _)| *unread.entry(self.model.names[slot.0]).or_default() += 1);
        Trace {
            frame: self.frame,
            delta,
            steps: List { shown: core::mem::take(&mut self.steps), more: 0 },
            unread: unread.into_iter().map(|(name, count)| Loss { name, count }).collect(),
            fault,
        }
    }
}
