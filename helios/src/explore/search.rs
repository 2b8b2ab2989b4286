//! Plays the runs, on as many threads as it may, and finds the first that fails.
//!
//! A run depends only on the seed and its own number, and the failure that counts is that of the lowest
//! number. So the result is the same on any number of cores.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::{panic, thread};

use super::sources::Drawn;
use super::summary::Coverage;
use super::trial::{Finding, Rules, Trial};
use crate::inspect::play::Lend;
use crate::inspect::{Inspectable, NextFrame, Played};

/// A loop with `#[no_alloc]` is built on the stack, and may be large.
const STACK_BYTES: usize = 64 << 20;

pub(super) struct Run {
    /// From 1.
    pub(super) number: usize,
    /// For `Explorer::seeded`.
    pub(super) seed: u64,
    pub(super) script: Drawn,
}

pub(super) type Failed = Option<(Run, Finding)>;

/// Plays runs until one fails.
pub(super) fn alone<G: Inspectable>(
    rules: &Rules<'_, G>,
    lend: &mut Lend<'_, G>,
    mut runs: impl Iterator<Item = Run>,
    coverage: &mut Coverage,
) -> Failed {
    runs.find_map(|run| {
        match (Trial { rules, lend, seed: run.seed, coverage }).check(&run.script) {
            Ok(finding) => Some((run, finding?)),
            Err(error) => {
                panic!("a strategy has made a value that the loop cannot be lent: {error}")
            }
        }
    })
}

/// The calling thread draws the scripts, since a strategy need not be `Sync`, and the others play them.
pub(super) fn together<G: Inspectable>(
    rules: &Rules<'_, G>,
    (lend, threads): (fn(NextFrame<'_, G>) -> Played, usize),
    runs: impl Iterator<Item = Run>,
    coverage: &mut Coverage,
) -> Failed {
    let first_failed = AtomicUsize::new(usize::MAX);
    let is_needed = |run: &Run| run.number < first_failed.load(Ordering::Relaxed);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel::<Run>(2 * threads);
        // Only the workers hold the receiver, so sending fails once they have all ended.
        let receivers = alloc::vec![Arc::new(Mutex::new(receiver)); threads];
        let spawn = |receiver: Arc<Mutex<mpsc::Receiver<Run>>>| {
            let (first_failed, mut lend) = (&first_failed, lend);
            let work = move || {
                let next = || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
                let mut coverage = Coverage::new(&rules.model);
                let failed = alone(
                    rules,
                    &mut lend,
                    core::iter::from_fn(next).filter(is_needed),
                    &mut coverage,
                );
                if let Some((run, _)) = &failed {
                    _ = first_failed.fetch_min(run.number, Ordering::Relaxed);
                }
                (coverage, failed)
            };
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)
                .expect("the explorer cannot start a thread")
        };
        let workers: Vec<_> = receivers.into_iter().map(spawn).collect();
        _ = runs.take_while(is_needed).try_for_each(|run| sender.send(run).map_err(drop));
        drop(sender);
        let results = workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        let failures = results.filter_map(|(covered, failed)| {
            coverage.add(&covered);
            failed
        });
        failures.min_by_key(|(run, _)| run.number)
    })
}
