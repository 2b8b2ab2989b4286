//! Runs a parallel pass: group by group on rayon's pool, or serially without the feature.

use super::arguments::{Arguments, CallSite};
use super::{Context, Loop};

use crate::frame::Decision;
use crate::frame::Failure;

impl<L: Loop> Context<L> {
    #[inline(always)]
    pub fn job<const SYSTEM: usize>(self, decision: Decision) -> Option<Failure> {
        let mut arguments =
            Arguments { cx: self, site: const { CallSite::of::<L>(SYSTEM) }.at(decision) };
        // SAFETY: The checker has passed this entry, and only its own group is running.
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
        struct Shared<L: Loop>(Context<L>);
        // SAFETY: The jobs of a group touch disjoint data, or share it immutably, and all that they
        // take is `CrossesThreads`.
        unsafe impl<L: Loop> Sync for Shared<L> {}

        let groups = const { groups::<L, N>(FIRST) };
        let shared = &Shared(self);
        let failure = crate::frame::run_groups(
            &mut [0; N],
            |index| decisions[index].runs().then_some(groups[index].0),
            &|index| job({ shared }.0, index, decisions[index]),
        );
        for side in groups.iter().filter_map(|&(_, side_log)| side_log) {
            self.log().join(side);
        }
        if let Some(failure) = failure {
            // SAFETY: The failure is from an entry of this loop, and all jobs have ended.
            unsafe { failure.record(self.frame) };
        }
    }
}

/// Each system's group and side log.
#[cfg(feature = "parallel")]
const fn groups<L: Loop, const N: usize>(first: usize) -> [(usize, Option<usize>); N] {
    let mut groups = [(0, None); N];
    crate::util::each!(index in 0, N => {
        let site = &L::ANALYSIS.systems[first + index];
        groups[index] = (site.group, site.side_log);
    });
    groups
}
