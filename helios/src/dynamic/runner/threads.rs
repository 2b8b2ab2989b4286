//! One round of a parallel pass.

use super::super::program::Member;
use super::frame::Run;
use crate::binding::{Arguments, Sources};
use crate::frame::{Decision, Failure, Jobs, Ticket, Workload, run_jobs};

impl Run<'_> {
    pub(super) fn on_threads(
        &mut self,
        members: &[Member],
        (tickets, workload): (&mut [Ticket], &mut Workload),
        decision: &(dyn Fn(&Member) -> Decision + Sync),
    ) {
        let sources = self.world.sources(self.frame);
        let round = Round { sources, members, decision };
        let failure = if workload.runs_plainly() {
            let to_run = (0..members.len()).filter(|&job| !round.is_skipped(job));
            to_run.fold(None, |first, job| first.or(round.run(job)))
        } else {
            run_jobs(&round, tickets, workload)
        };
        for side in members.iter().filter_map(|member| member.side_log) {
            self.world.log.join(side);
        }
        if let Some(failure) = failure {
            // SAFETY: The failure is from a system of this loop, and all jobs have ended.
            unsafe { failure.record(self.frame) };
        }
    }
}

struct Round<'a> {
    sources: Sources,
    members: &'a [Member],
    decision: &'a (dyn Fn(&Member) -> Decision + Sync),
}

// SAFETY: Jobs that run at once touch disjoint data, or share it immutably, and each was boxed
// under the bounds for another thread. No job touches a reference count.
unsafe impl Sync for Round<'_> {}

impl Jobs for Round<'_> {
    fn predecessors(&self, job: usize) -> usize {
        self.members[job].predecessors
    }

    fn each_successor(&self, job: usize, visit: &mut dyn FnMut(usize)) {
        self.members[job].successors.iter().copied().for_each(visit);
    }

    fn is_skipped(&self, job: usize) -> bool {
        !(self.decision)(&self.members[job]).runs()
    }

    fn run(&self, job: usize) -> Option<Failure> {
        let member @ Member { task, side_log, .. } = &self.members[job];
        let mut arguments = Arguments::new(self.sources);
        arguments.side_log = *side_log;
        // SAFETY: The task was checked against this world, and nothing that it conflicts with is
        // running.
        unsafe { task.call(&mut arguments, (self.decision)(member)) };
        arguments.failure
    }
}
