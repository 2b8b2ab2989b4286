//! One run of a pass: its conditions, its rounds, and its systems in turn or in groups.

use core::ptr::null_mut;

use super::super::program::{Member, Pass};
use super::frame::Run;
use crate::frame::{Decision, Gate};
use crate::util::span;

impl Run<'_> {
    #[inline]
    pub(super) fn pass(&mut self, pass: &mut Pass) {
        span!(target: "helios::pass", "pass", number = pass.number);
        if pass.guard.is_none() && pass.conditions.is_empty() {
            self.systems(pass, Decision::First);
        } else {
            self.guarded_pass(pass);
        }
    }

    fn guarded_pass(&mut self, pass: &mut Pass) {
        let (mut own, mut unguarded) = (Gate::NEW, Gate::NEW);
        for (gate, (_, initial)) in pass.gates.iter_mut().zip(&pass.conditions) {
            *gate = *initial;
        }
        while let Some((condition, expects)) = &pass.guard {
            let name = condition.name;
            own.begin_round(|decision| self.call(condition, decision, null_mut()));
            if own.decision(*expects).runs() {
                self.rounds(pass, &mut unguarded);
            }
            if !own.asks() {
                return;
            }
            pass.rounds.another(name);
        }
        self.rounds(pass, &mut unguarded);
    }

    fn rounds(&mut self, pass: &mut Pass, unguarded: &mut Gate) {
        unguarded.reopen();
        pass.gates.iter_mut().for_each(Gate::reopen);
        loop {
            unguarded.begin_unguarded_round();
            for (gate, (condition, _)) in pass.gates.iter_mut().zip(&pass.conditions) {
                gate.begin_round(|decision| self.call(condition, decision, null_mut()));
            }
            self.systems(pass, unguarded.decision(true));
            let Some(asking) = pass.gates.iter().position(Gate::asks) else { return };
            pass.rounds.another(pass.conditions[asking].0.name);
        }
    }

    #[inline]
    fn systems(&mut self, pass: &mut Pass, unguarded: Decision) {
        let gates = &pass.gates;
        let decision = |member: &Member| {
            member.guard.map_or(unguarded, |(gate, expects)| gates[gate].decision(expects))
        };
        #[cfg(feature = "parallel")]
        if pass.parallel {
            return self.in_groups(&pass.systems, &mut pass.jobs, &decision);
        }
        for member in &pass.systems {
            let decision = decision(member);
            if decision.runs() {
                self.call(&member.task, decision, null_mut());
            }
        }
    }

    #[cfg(feature = "parallel")]
    fn in_groups(
        &mut self,
        members: &[Member],
        scratch: &mut [usize],
        decision: &(impl Fn(&Member) -> Decision + Sync),
    ) {
        use crate::binding::{Arguments, Sources};

        struct Shared<'a>(Sources, &'a [Member]);
        // SAFETY: The jobs of a group touch disjoint data, or share it immutably, and each was
        // boxed under the bounds for another thread. No job touches a reference count.
        unsafe impl Sync for Shared<'_> {}

        let shared = &Shared(self.world.sources(self.frame), members);
        let group_of = |job: usize| decision(&members[job]).runs().then_some(members[job].group);
        let failure = crate::frame::run_groups(scratch, group_of, &|job| {
            let Shared(sources, members) = { shared };
            let member @ Member { task, side_log, .. } = &members[job];
            span!(target: "helios::system", "system", name = task.name);
            let mut arguments = Arguments::new(*sources, &task.bindings);
            (arguments.repeated, arguments.side_log) =
                (decision(member) == Decision::Again, *side_log);
            // SAFETY: The task was checked against this world, and only this system's group is running.
            unsafe { (task.shim)(task.value, &mut arguments) };
            arguments.failure
        });
        for side in members.iter().filter_map(|member| member.side_log) {
            self.world.log.join(side);
        }
        if let Some(failure) = failure {
            // SAFETY: The failure is from a system of this loop, and all jobs have ended.
            unsafe { failure.record(self.frame) };
        }
    }
}
