//! Runs a parallel pass: on several threads, or serially without the feature.

#[cfg(all(feature = "parallel", feature = "inspect"))]
use alloc::{collections::BTreeMap, collections::BTreeSet, vec::Vec};

use super::arguments::{Arguments, CallSite};
use super::watch::{Watch, tell, unwatched};
use super::{Context, Loop};
use crate::frame::{Decision, Failure};
#[cfg(feature = "parallel")]
use crate::frame::{Ticket, run_jobs};

impl<L: Loop, W: Watch<L>> Context<L, W> {
    /// Calls one system of a parallel pass, on whichever thread this is.
    #[inline(always)]
    pub fn job<const SYSTEM: usize>(self, decision: Decision) -> Option<Failure> {
        tell!(self, SYSTEM, decision);
        let mut arguments = Arguments {
            cx: unwatched!(self),
            site: const { CallSite::of::<L>(SYSTEM) }.at(decision),
        };
        // SAFETY: The checker has passed the entry, and the arguments are its own. `parallel` starts it
        // only when the systems that it conflicts with have ended.
        unsafe { (const { L::CALLS[SYSTEM].job() })(&mut arguments) }
    }

    /// Runs the `N` systems from `FIRST` on, which have the workload numbered `PASS`. `job` calls
    /// [`job`](Self::job) for the nth of them.
    #[cfg(not(feature = "parallel"))]
    #[inline(always)]
    pub fn parallel<const PASS: usize, const FIRST: usize, const N: usize>(
        self,
        decisions: [Decision; N],
        job: impl Fn(Self, usize, Decision) -> Option<Failure> + Sync,
    ) {
        for (index, decision) in decisions.into_iter().enumerate() {
            if decision.runs() {
                job(self, index, decision);
                tell!(self, Returned);
            }
        }
    }

    /// Runs the `N` systems from `FIRST` on, which have the workload numbered `PASS`. `job` calls
    /// [`job`](Self::job) for the nth of them.
    #[cfg(feature = "parallel")]
    #[inline]
    pub fn parallel<const PASS: usize, const FIRST: usize, const N: usize>(
        self,
        decisions: [Decision; N],
        job: impl Fn(Self, usize, Decision) -> Option<Failure> + Sync,
    ) {
        let dependencies = const { L::ANALYSIS.dependencies(FIRST, N) };
        #[cfg(feature = "inspect")]
        if const { W::IS_ON } {
            return self.watch_jobs(dependencies, &decisions, &job);
        }
        // SAFETY: The engine is live. No system is running whenever this is called, and no result is kept.
        let workload = || unsafe { &mut (*L::internals(self.engine)).workloads.as_mut()[PASS] };
        let mut failure = None;
        if workload().runs_plainly() {
            for (index, decision) in decisions.into_iter().enumerate() {
                if decision.runs() {
                    failure = failure.or(job(self, index, decision));
                }
            }
        } else {
            let pass = threads::PassJobs { cx: self, dependencies, decisions: &decisions, job };
            let mut learnt = *workload();
            failure = run_jobs(&pass, &mut [const { Ticket::new() }; N], &mut learnt);
            *workload() = learnt;
        }
        dependencies.side_logs().for_each(|side| self.log().join(side));
        if let Some(failure) = failure {
            // SAFETY: The failure is from an entry of this loop, and all jobs have ended.
            unsafe { failure.record(self.frame) };
        }
    }

    /// Runs the jobs one at a time, so that the watcher can look at the loop between them.
    #[cfg(all(feature = "parallel", feature = "inspect"))]
    fn watch_jobs(
        self,
        dependencies: crate::analysis::Dependencies<'_>,
        decisions: &[Decision],
        job: &dyn Fn(Self, usize, Decision) -> Option<Failure>,
    ) {
        let is_reversed =
            self.watch.watched().is_some_and(|it| it.order == super::JobOrder::Reversed);
        // SAFETY: The failure is from an entry of this loop, and no job is running.
        let record = |failure: Failure| unsafe { failure.record(self.frame) };
        let mut waits_for: Vec<_> =
            (0..decisions.len()).map(|it| dependencies.predecessors(it)).collect();
        let mut ready: BTreeSet<_> =
            (0..decisions.len()).filter(|&it| waits_for[it] == 0).collect();
        // The error that counts is that of the first job as they are listed.
        let mut failures = BTreeMap::new();
        while let Some(index) = if is_reversed { ready.pop_last() } else { ready.pop_first() } {
            if decisions[index].runs() {
                match job(self, index, decisions[index]) {
                    Some(failure) if is_reversed => _ = failures.insert(index, failure),
                    Some(failure) => record(failure),
                    None => {}
                }
                tell!(self, Returned);
            }
            for successor in dependencies.successors(index) {
                waits_for[successor] -= 1;
                ready.extend((waits_for[successor] == 0).then_some(successor));
            }
        }
        dependencies.side_logs().for_each(|side| self.log().join(side));
        failures.into_values().for_each(record);
    }
}

#[cfg(feature = "parallel")]
mod threads {
    use super::{Context, Decision, Failure, Loop};
    use crate::analysis::Dependencies;
    use crate::frame::Jobs;

    pub(super) struct PassJobs<'a, L: Loop, W, F> {
        pub(super) cx: Context<L, W>,
        pub(super) dependencies: Dependencies<'static>,
        pub(super) decisions: &'a [Decision],
        pub(super) job: F,
    }

    // SAFETY: Jobs that run at once touch disjoint data, or share it immutably, and all that they
    // take is `CrossesThreads`. A frame that has a watcher makes no `PassJobs`.
    unsafe impl<L: Loop, W, F: Sync> Sync for PassJobs<'_, L, W, F> {}

    impl<L: Loop, W: Copy, F> Jobs for PassJobs<'_, L, W, F>
    where
        F: Fn(Context<L, W>, usize, Decision) -> Option<Failure> + Sync,
    {
        fn predecessors(&self, job: usize) -> usize {
            self.dependencies.predecessors(job)
        }

        fn each_successor(&self, job: usize, visit: &mut dyn FnMut(usize)) {
            self.dependencies.successors(job).for_each(visit);
        }

        fn is_skipped(&self, job: usize) -> bool {
            !self.decisions[job].runs()
        }

        fn run(&self, job: usize) -> Option<Failure> {
            (self.job)(self.cx, job, self.decisions[job])
        }
    }
}
