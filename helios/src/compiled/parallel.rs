//! Runs a parallel pass: on several threads, or serially without the feature.

use super::arguments::{Arguments, CallSite};
use super::{Context, Loop};
use crate::frame::{Decision, Failure};

impl<L: Loop> Context<L> {
    /// Calls one system of a parallel pass, on whichever thread this is.
    #[inline(always)]
    pub fn job<const SYSTEM: usize>(self, decision: Decision) -> Option<Failure> {
        let mut arguments =
            Arguments { cx: self, site: const { CallSite::of::<L>(SYSTEM) }.at(decision) };
        // SAFETY: The checker has passed the entry, and the arguments are its own. `parallel` starts it
        // only when the systems that it conflicts with have ended.
        unsafe { (const { L::CALLS[SYSTEM].job() })(&mut arguments) }
    }

    /// Runs the `N` systems from `FIRST` on. `job` calls [`job`](Self::job) for the nth of them.
    #[cfg(not(feature = "parallel"))]
    #[inline(always)]
    pub fn parallel<const FIRST: usize, const N: usize>(
        self,
        decisions: [Decision; N],
        job: impl Fn(Self, usize, Decision) -> Option<Failure> + Sync,
    ) {
        for (index, decision) in decisions.into_iter().enumerate() {
            if decision.runs() {
                job(self, index, decision);
            }
        }
    }

    /// Runs the `N` systems from `FIRST` on. `job` calls [`job`](Self::job) for the nth of them.
    #[cfg(feature = "parallel")]
    pub fn parallel<const FIRST: usize, const N: usize>(
        self,
        decisions: [Decision; N],
        job: impl Fn(Self, usize, Decision) -> Option<Failure> + Sync,
    ) {
        let dependencies = const { L::ANALYSIS.dependencies(FIRST, N) };
        let pass = threads::PassJobs { cx: self, dependencies, decisions: &decisions, job };
        let failure =
            crate::frame::run_jobs(&pass, &mut [const { crate::frame::Ticket::new() }; N]);
        dependencies.side_logs().for_each(|side| self.log().join(side));
        if let Some(failure) = failure {
            // SAFETY: The failure is from an entry of this loop, and all jobs have ended.
            unsafe { failure.record(self.frame) };
        }
    }
}

#[cfg(feature = "parallel")]
mod threads {
    use super::{Context, Decision, Failure, Loop};
    use crate::analysis::Dependencies;
    use crate::frame::Jobs;

    pub(super) struct PassJobs<'a, L: Loop, F> {
        pub(super) cx: Context<L>,
        pub(super) dependencies: Dependencies<'static>,
        pub(super) decisions: &'a [Decision],
        pub(super) job: F,
    }

    // SAFETY: Jobs that run at once touch disjoint data, or share it immutably, and all that they
    // take is `CrossesThreads`.
    unsafe impl<L: Loop, F: Sync> Sync for PassJobs<'_, L, F> {}

    impl<L: Loop, F> Jobs for PassJobs<'_, L, F>
    where
        F: Fn(Context<L>, usize, Decision) -> Option<Failure> + Sync,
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
