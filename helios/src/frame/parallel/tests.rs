//! Random graphs on real threads. A loop's own tests have small systems, which soon run on the caller alone.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::{Failure, Jobs, Ticket, Workload, run_jobs};

struct Job {
    after: Vec<usize>,
    is_skipped: bool,
    runs: AtomicUsize,
    has_ended: AtomicBool,
}

struct Graph(Vec<Job>);

impl Graph {
    fn has_ended(&self, job: usize) -> bool {
        let Job { after, is_skipped, has_ended, .. } = &self.0[job];
        has_ended.load(SeqCst) || *is_skipped && after.iter().all(|&it| self.has_ended(it))
    }
}

impl Jobs for Graph {
    fn predecessors(&self, job: usize) -> usize {
        self.0[job].after.len()
    }

    fn each_successor(&self, job: usize, visit: &mut dyn FnMut(usize)) {
        for (later, other) in self.0.iter().enumerate() {
            other.after.iter().filter(|&&it| it == job).for_each(|_| visit(later));
        }
    }

    fn is_skipped(&self, job: usize) -> bool {
        self.0[job].is_skipped
    }

    fn run(&self, job: usize) -> Option<Failure> {
        assert!(self.0[job].after.iter().all(|&it| self.has_ended(it)), "{job} began too early");
        self.0[job].runs.fetch_add(1, SeqCst);
        std::thread::yield_now();
        self.0[job].has_ended.store(true, SeqCst);
        None
    }
}

fn assert_each_runs_once(jobs: impl Iterator<Item = (Vec<usize>, bool)>) {
    let job =
        |(after, is_skipped)| Job { after, is_skipped, runs: 0.into(), has_ended: false.into() };
    let graph = Graph(jobs.map(job).collect());
    let mut tickets: Vec<_> = graph.0.iter().map(|_| Ticket::new()).collect();
    assert!(run_jobs(&graph, &mut tickets, &mut { Workload::NEW }).is_none());
    assert!(graph.0.iter().all(|job| job.runs.load(SeqCst) == usize::from(!job.is_skipped)));
}

/// From two threads outside any pool at once, and from within a pool of four.
fn everywhere(test: impl Fn() + Sync) {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(&test);
        scope.spawn(&test);
        pool.install(&test);
    });
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_job_runs_once_and_after_those_that_it_waits_for(
        jobs in vec((vec(any::<Index>(), 0..3), prop::bool::weighted(0.2)), 0..24),
    ) {
        let earlier = |job, picks: &[Index]| picks.iter().filter(|_| job > 0).map(|it| it.index(job)).collect();
        everywhere(|| {
            assert_each_runs_once(jobs.iter().enumerate().map(|(job, it)| (earlier(job, &it.0), it.1)));
        });
    }
}

#[test]
fn a_long_chain_of_forks_ends() {
    // Each pair of jobs waits for the pair before it.
    let after = |job: usize| (job / 2 * 2).saturating_sub(2)..job / 2 * 2;
    everywhere(|| assert_each_runs_once((0..1000).map(|job| (after(job).collect(), false))));
}
