//! Runs the systems of a parallel pass, each as soon as those that it waits for have ended.
//!
//! The jobs that are ready are in one list. Whoever takes one and leaves others calls in a further thread:
//! within a pool by `join`, which does not allocate, and from outside by an [`offer`].

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::time::Duration;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::Failure;
use super::offer::{self, Work};
use super::workload::{Timing, Workload};

/// The systems of one run of a pass, numbered from 0 in serial order.
pub(crate) trait Jobs: Sync {
    /// How often the job occurs among the successors of the others.
    fn predecessors(&self, job: usize) -> usize;
    fn each_successor(&self, job: usize, visit: &mut dyn FnMut(usize));
    fn is_skipped(&self, job: usize) -> bool;
    /// It is called once for a job, after every predecessor's call has returned.
    fn run(&self, job: usize) -> Option<Failure>;
}

/// One job's place in the scratch memory of a run.
pub(crate) struct Ticket {
    /// The predecessors that have not ended.
    waiting: usize,
    /// The job after it in the list of those that are ready.
    next: Option<usize>,
}

impl Ticket {
    pub(crate) const fn new() -> Self {
        Self { waiting: 0, next: None }
    }
}

/// Joins within joins, at which the jobs that are ready wait for the stack to unwind.
const MAX_DEPTH: usize = 64;

/// Runs the jobs, and returns the failure that comes first in serial order. There is a ticket for each.
/// It is for a run that the workload has not let run plainly.
pub(crate) fn run_jobs(
    jobs: &dyn Jobs,
    tickets: &mut [Ticket],
    workload: &mut Workload,
) -> Option<Failure> {
    let threads = if workload.is_shared() { rayon_core::current_num_threads() } else { 1 };
    let is_offered = threads > 1 && rayon_core::current_thread_index().is_none();
    let clock = Stopwatch::start();
    let run = Run { jobs, threads, is_offered, progress: Mutex::new(Progress::new(jobs, tickets)) };
    if is_offered {
        offer::share(&run);
    }
    while run.progress().ready.is_some() {
        run.progress().workers = 1;
        run.work();
    }
    let Progress { failures, panics, timing, .. } =
        run.progress.into_inner().unwrap_or_else(PoisonError::into_inner);
    if let Some(payload) = earliest(panics) {
        drop(failures);
        resume_unwind(payload);
    }
    if let Some(wall) = clock.read() {
        workload.learn(Timing { wall, ..timing });
    }
    earliest(failures)
}

/// In a browser, `Instant` panics. A pass is always shared there.
struct Stopwatch(Option<Instant>);

impl Stopwatch {
    fn start() -> Self {
        Self(cfg!(not(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now))
    }

    fn read(&self) -> Option<Duration> {
        self.0.map(|began| began.elapsed())
    }
}

/// What some jobs have ended with. Only the caller drops these, since a destructor is the user's code too.
type Endings<T> = Vec<(usize, T)>;

fn earliest<T>(endings: Endings<T>) -> Option<T> {
    endings.into_iter().min_by_key(|&(job, _)| job).map(|(_, ending)| ending)
}

struct Progress<'a> {
    tickets: &'a mut [Ticket],
    /// The first of the jobs that wait for nothing, and that nobody has taken.
    ready: Option<usize>,
    /// The threads that take jobs, and those that have been called in to.
    workers: usize,
    failures: Endings<Failure>,
    panics: Endings<Box<dyn Any + Send>>,
    timing: Timing,
}

impl<'a> Progress<'a> {
    fn new(jobs: &dyn Jobs, tickets: &'a mut [Ticket]) -> Self {
        let mut ready = None;
        for (job, ticket) in tickets.iter_mut().enumerate().rev() {
            ticket.waiting = jobs.predecessors(job);
            if ticket.waiting == 0 {
                ticket.next = ready.replace(job);
            }
        }
        Self {
            tickets,
            ready,
            workers: 1,
            failures: Vec::new(),
            panics: Vec::new(),
            timing: Timing::default(),
        }
    }

    fn end(&mut self, jobs: &dyn Jobs, job: usize) {
        jobs.each_successor(job, &mut |later| {
            let ticket = &mut self.tickets[later];
            ticket.waiting -= 1;
            if ticket.waiting == 0 {
                ticket.next = self.ready.replace(later);
            }
        });
    }

    /// The first job that is ready and has to run. Skipped ones end here, since they are not worth a thread.
    fn peek(&mut self, jobs: &dyn Jobs) -> Option<usize> {
        while let Some(job) = self.ready.filter(|&job| jobs.is_skipped(job)) {
            self.ready = self.tickets[job].next;
            self.end(jobs, job);
        }
        self.ready
    }
}

struct Run<'a> {
    jobs: &'a dyn Jobs,
    /// The most that may work at once, with the caller.
    threads: usize,
    is_offered: bool,
    progress: Mutex<Progress<'a>>,
}

impl Work for Run<'_> {
    fn work(&self) {
        self.work_at(0);
    }
}

impl<'a> Run<'a> {
    /// The lock also shows each job all that its predecessors have written.
    fn progress(&self) -> MutexGuard<'_, Progress<'a>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs jobs until none is ready.
    fn work_at(&self, depth: usize) {
        while let Some((job, wants_help)) = self.take(depth) {
            if wants_help && !self.is_offered {
                let own = || {
                    self.run(job);
                    self.work_at(depth + 1);
                };
                rayon_core::join(own, || self.work_at(depth + 1));
                return;
            }
            if wants_help {
                offer::ask_for_help(self);
            }
            self.run(job);
        }
    }

    /// The next job, and whether to call in another worker. With none, this thread is a worker no more.
    fn take(&self, depth: usize) -> Option<(usize, bool)> {
        let mut progress = self.progress();
        let Some(job) = progress.peek(self.jobs).filter(|_| depth < MAX_DEPTH) else {
            progress.workers -= 1;
            return None;
        };
        progress.ready = progress.tickets[job].next;
        let wants_help = progress.workers < self.threads && progress.peek(self.jobs).is_some();
        progress.workers += usize::from(wants_help);
        Some((job, wants_help))
    }

    fn run(&self, job: usize) {
        let clock = Stopwatch::start();
        let result = catch_unwind(AssertUnwindSafe(|| self.jobs.run(job)));
        let (took, mut progress) = (clock.read().unwrap_or_default(), self.progress());
        progress.timing.total += took;
        progress.timing.longest = progress.timing.longest.max(took);
        match result {
            // The jobs that wait for this one never run.
            Err(payload) => return progress.panics.push((job, payload)),
            Ok(Some(failure)) => progress.failures.push((job, failure)),
            Ok(None) => {}
        }
        progress.end(self.jobs, job);
    }
}

#[cfg(test)]
mod tests;
