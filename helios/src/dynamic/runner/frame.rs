//! Start-up, phases, flushes and state changes.
//!
//! The static loop leaves out the flushes and applications that the checker finds idle. This one
//! always looks, so that comparing the two tests that analysis.

use super::super::program::{Actions, Node, Outside, Phase, Task};
use super::super::world::World;
use crate::binding::Arguments;
use crate::blueprint::{CommitPoint, Mask};
use crate::channel::{Action, CommandLog};
use crate::frame::{Chain, Commands, Decision, Lifecycle, Rounds, Running, Status, apply_states};
use crate::state::{Change, HookTrigger, StateCell};
use crate::system::ShouldRun;
use crate::time::{DueSteps, FixedClock, StepClock, StepLimit};
use crate::util::span;

/// One call of `start` or `update`.
pub(super) struct Run<'a> {
    name: &'static str,
    pub(super) world: &'a mut World,
    outside: &'a Outside,
    status: &'a mut Status,
    pub(super) frame: *mut (),
}

impl<'a> Run<'a> {
    /// # Safety
    ///
    /// The tasks given to the run are of the program that was checked against `world`. While it
    /// lasts the world's lent slots are valid, and so is `frame`, with the tasks' type of outcome.
    pub(super) unsafe fn new(
        name: &'static str,
        world: &'a mut World,
        outside: &'a Outside,
        status: &'a mut Status,
        frame: *mut (),
    ) -> Self {
        Self { name, world, outside, status, frame }
    }

    pub(super) fn frame(&mut self, phases: &mut [Phase], clocks: &mut [Option<FixedClock>]) {
        self.begin_period();
        self.apply_states();
        for (phase, clock) in phases.iter_mut().zip(clocks) {
            span!(target: "helios::phase", "phase", name = phase.name);
            if let Some(limit) = phase.step_limit {
                if let Some(clock) = clock {
                    let clock = &raw mut *clock;
                    // SAFETY: The clock is borrowed exclusively for the whole frame.
                    self.fixed_phase(phase, |_| unsafe { &mut *clock }, limit);
                } else if let Some(slot) = phase.pace {
                    // SAFETY: A phase's pace is a `Pace`, and is borrowed only between systems.
                    self.fixed_phase(phase, |world| unsafe { world.paced_clock(slot) }, limit);
                }
                self.perform_actions(&phase.end);
            } else {
                self.nodes(&mut phase.nodes, true);
                self.perform_actions(&phase.end);
                self.flush(CommitPoint::FLUSH, Commands::All);
            }
        }
        self.perform_actions(&self.outside.frame_end);
        self.begin_period();
    }

    fn begin_period(&mut self) {
        for &slot in &self.outside.stretching {
            self.world.begin_period(slot);
        }
    }

    /// `clock` is called anew after each step, since a system may have borrowed a pace.
    fn fixed_phase<'c, C: StepClock + 'c>(
        &mut self,
        phase: &mut Phase,
        clock: impl Fn(&World) -> &'c mut C,
        limit: StepLimit,
    ) {
        let mut steps = if !self.holds(&phase.filter) {
            self.perform_actions(&phase.filtered);
            DueSteps::none(self.world.time())
        } else if let Some(steps) = clock(self.world).wind(self.world.time_mut(), limit) {
            steps
        } else {
            self.perform_actions(&phase.paused);
            DueSteps::none(self.world.time())
        };
        let mut is_first = true;
        while clock(self.world).step(&mut steps, self.world.time_mut()) {
            self.perform_actions(&phase.start);
            self.perform_actions(&phase.step_began);
            self.nodes(&mut phase.nodes, core::mem::take(&mut is_first));
            self.flush(CommitPoint::FLUSH, Commands::All);
            self.apply_states();
            self.perform_actions(&phase.step_ended);
            if !self.holds(&phase.filter) {
                steps.forget();
            }
        }
        steps.finish(self.world.time_mut());
        if phase.sets_alpha {
            self.world.time_mut().alpha = clock(self.world).alpha();
        }
    }

    fn nodes(&mut self, nodes: &mut [Node], first_in_frame: bool) {
        for index in 0..nodes.len() {
            let (earlier, rest) = nodes.split_at_mut(index);
            match &mut rest[0] {
                Node::Pass(pass) => {
                    if first_in_frame {
                        pass.rounds = Rounds::FIRST;
                    }
                    self.perform_actions(&pass.before);
                    let has_run =
                        |gate: usize| matches!(&earlier[gate], Node::Pass(gate) if gate.ran);
                    pass.ran = false;
                    if self.holds(&pass.filter) && pass.gate.is_none_or(has_run) {
                        self.pass(pass);
                    }
                    self.perform_actions(&pass.after);
                }
                Node::Commit(flags, actions) => {
                    self.perform_actions(actions);
                    if flags.intersects(CommitPoint::FLUSH) {
                        self.flush(*flags, Commands::All);
                    }
                    if flags.contains(CommitPoint::ApplyStates) {
                        self.apply_states();
                    }
                }
            }
        }
    }

    #[inline]
    fn holds(&self, filter: &[Mask]) -> bool {
        filter.iter().all(|mask| self.world.states[mask.state.0].bit & mask.bits != 0)
    }

    #[inline]
    fn perform_actions(&mut self, actions: &Actions) {
        for (slot, action) in actions {
            // SAFETY: The channel was shaped for the program that this action is from.
            unsafe { self.world.channel(*slot).perform(action) };
        }
    }

    fn flush(&mut self, flags: CommitPoint, commands: Commands) {
        span!(target: "helios::flush", "flush");
        let flush = &self.outside.flush;
        if flags.contains(CommitPoint::FlushCommands) && !self.world.log.is_empty() {
            if matches!(commands, Commands::All) {
                self.world.log.release_submitted();
            }
            self.world.log.set_managers_due(!flush.managers.is_empty());
            self.run_commands();
        }
        if flags.contains(CommitPoint::FlushManagers) && !flush.managers.is_empty() {
            self.world.log.set_managers_due(false);
            self.run_managers();
        }
        for (slot, listeners) in &flush.deliveries {
            let mut index = 0;
            while let Some(event) = self.world.shared_channel(*slot).pending_event(index) {
                self.call_all(listeners, event.cast_mut());
                index += 1;
            }
            if index > 0 {
                self.world.channel(*slot).clear_pending();
            }
        }
    }

    #[inline(never)]
    fn run_managers(&mut self) {
        let managers = &self.outside.flush.managers;
        let Some(store) = self.world.edited_by_managers else {
            return self.call_all(managers, core::ptr::null_mut());
        };
        // SAFETY: The slot has the address of the store, a sized type. Between systems nothing borrows it.
        unsafe {
            let address = self.world.addresses[store.slot.0].get();
            store.directly(address, || self.call_all(managers, core::ptr::null_mut()));
        }
    }

    fn run_commands(&mut self) {
        let flush = &self.outside.flush;
        let mut chain = Chain::new(flush.command_capacity);
        let sets_aside = self.world.log.has_submitted();
        loop {
            if sets_aside {
                // SAFETY: The loop is running, and the last batch has ended.
                unsafe { self.world.log.begin_own_batch() };
            } else {
                self.world.log.begin_batch();
            }
            // SAFETY: A batch has begun, and the last handler has returned.
            while let Some(tag) = unsafe { CommandLog::next_tag(&raw mut self.world.log) } {
                if self.halted() {
                    return;
                }
                let (slot, handler) = &flush.handlers[usize::from(tag.0)];
                // SAFETY: A command's slot has the address of its queue, a sized type.
                let queue = unsafe { self.world.addresses[slot.0].get() };
                self.call(handler, Decision::First, queue);
            }
            let log = &mut self.world.log;
            let set_aside =
                if sets_aside { log.end_own_batch() } else { log.end_batch().then_some(0) };
            let Some(set_aside) = set_aside else { return };
            chain.extend(log.waiting().skip(set_aside), &self.world.slots);
        }
    }

    fn apply_states(&mut self) {
        if self.world.states.iter().any(StateCell::is_requested) {
            apply_states(self);
        }
    }

    #[inline]
    fn halted(&self) -> bool {
        *self.status == Status::FailedToStart
    }

    /// Calls systems that are outside passes, and that an error in start-up therefore stops.
    #[inline]
    fn call_all(&mut self, tasks: &[Task], payload: *mut ()) {
        for task in tasks {
            if !self.halted() {
                self.call(task, Decision::First, payload);
            }
        }
    }

    #[inline]
    pub(super) fn call(&mut self, task: &Task, decision: Decision, payload: *mut ()) -> ShouldRun {
        let mut arguments = Arguments::new(self.world.sources(self.frame));
        arguments.payload = payload;
        // SAFETY: The task is of the program that was checked against this world, and no other
        // system is running.
        let answer = unsafe { task.call(&mut arguments, decision) };
        if arguments.failed {
            self.status.fail();
        }
        answer
    }
}

impl Task {
    /// # Safety
    ///
    /// `arguments` has the sources of the world that the task was checked against, and its payload
    /// if it takes one. Nothing that it conflicts with is running.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a debug build would pay for a call")]
    pub(super) unsafe fn call(&self, arguments: &mut Arguments, decision: Decision) -> ShouldRun {
        span!(target: "helios::system", "system", name = self.name);
        arguments.begin_call(&self.bindings, decision);
        // SAFETY: The shim gets its own function, and the bindings for its needs.
        unsafe { (self.shim)(self.value, arguments) }
    }
}

impl Running for Run<'_> {
    fn cells(&mut self) -> &mut [StateCell] {
        &mut self.world.states
    }

    fn parents(&self) -> &'static [Option<Mask>] {
        self.outside.parents
    }

    fn show_states(&mut self) {
        self.world.show_states();
    }

    fn run_hooks(&mut self, trigger: HookTrigger) {
        for (_, systems) in self.outside.hooks.iter().filter(|(hook, _)| trigger.triggers(*hook)) {
            self.call_all(systems, core::ptr::null_mut());
        }
    }

    fn discard(&mut self, change: Change) {
        for &(slot, _) in self.outside.within.iter().filter(|&&(_, mask)| change.crosses(mask)) {
            // SAFETY: Every frame or stream channel can take this action.
            unsafe { self.world.channel(slot).perform(&Action::DiscardAll) };
        }
    }

    fn reset(&mut self, change: Change) {
        for (_, locals) in &self.outside.locals {
            // SAFETY: States change only between systems.
            unsafe { locals.reset(change) };
        }
    }

    fn needs_flush(&self) -> bool {
        let mut immediate = self.outside.flush.deliveries.iter();
        self.world.log.has_own_commands()
            || self.world.log.managers_are_due()
            || immediate
                .any(|(slot, _)| self.world.shared_channel(*slot).pending_event(0).is_some())
    }

    fn full_flush(&mut self, commands: Commands) {
        self.flush(CommitPoint::FLUSH, commands);
    }
}

impl Lifecycle for Run<'_> {
    fn name(&self) -> &'static str {
        self.name
    }

    #[inline]
    fn status(&mut self) -> &mut Status {
        self.status
    }

    fn run_startup_systems(&mut self) {
        self.call_all(&self.outside.startup, core::ptr::null_mut());
    }

    fn run_shutdown_systems(&mut self) {
        self.call_all(&self.outside.shutdown, core::ptr::null_mut());
    }

    fn show_events_to_host(&mut self) {
        self.perform_actions(&self.outside.show_host);
    }
}
