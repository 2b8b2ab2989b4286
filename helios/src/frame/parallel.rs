//! Runs the systems of a parallel pass, each as soon as those that it waits for have ended.
//!
//! Whoever ends a job goes on with the jobs that this has freed, and forks if there are several.
//! Forking is `join`, which unlike `spawn` does not allocate.

use core::sync::atomic::{AtomicUsize, Ordering};

use super::{Failure, relay};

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
    /// The predecessors that have not ended, or `TAKEN` once the job is in a [`List`].
    waiting: AtomicUsize,
    next: AtomicUsize,
}

impl Ticket {
    const TAKEN: usize = usize::MAX;

    pub(crate) const fn new() -> Self {
        Self { waiting: AtomicUsize::new(0), next: AtomicUsize::new(0) }
    }
}

/// Forks within forks, at which the jobs that are freed wait for the stack to unwind.
const MAX_DEPTH: usize = 64;

/// Runs the jobs, and returns the failure that comes first in serial order. There is a ticket for each.
pub(crate) fn run_jobs(jobs: &dyn Jobs, tickets: &mut [Ticket]) -> Option<Failure> {
    for (job, ticket) in tickets.iter_mut().enumerate() {
        *ticket.waiting.get_mut() = jobs.predecessors(job);
    }
    let (run, mut failure) = (Run { jobs, tickets }, None);
    loop {
        let is_free = |&job: &usize| tickets[job].waiting.load(Ordering::Relaxed) == 0;
        let (mut ready, mut skipped) = (List::EMPTY, List::EMPTY);
        for job in (0..tickets.len()).rev().filter(is_free) {
            run.take(job, &mut ready, &mut skipped);
        }
        if ready.len + skipped.len == 0 {
            return failure.map(|(_, failure)| failure);
        }
        run.pass_over(skipped, &mut ready, 0);
        failure = earlier(failure, run.work(ready, 0));
    }
}

type Failed = Option<(usize, Failure)>;

fn earlier(one: Failed, other: Failed) -> Failed {
    one.into_iter().chain(other).min_by_key(|&(job, _)| job)
}

/// Jobs that wait for nothing, linked through their tickets. One thread owns a list and its links.
struct List {
    first: usize,
    len: usize,
}

impl List {
    const EMPTY: Self = Self { first: 0, len: 0 };
}

struct Run<'a> {
    jobs: &'a dyn Jobs,
    tickets: &'a [Ticket],
}

impl Run<'_> {
    /// Runs these jobs, and all that they free.
    fn work(&self, mut ready: List, depth: usize) -> Failed {
        let mut failure = None;
        while ready.len == 1
            && let Some(job) = self.pop(&mut ready)
        {
            failure = earlier(failure, self.jobs.run(job).map(|failure| (job, failure)));
            let mut skipped = List::EMPTY;
            self.end(job, &mut ready, &mut skipped, depth);
            self.pass_over(skipped, &mut ready, depth);
        }
        if ready.len == 0 {
            return failure;
        }
        let is_pair = ready.len == 2;
        let half = List { first: ready.first, len: ready.len / 2 };
        (0..half.len).for_each(|_| _ = self.pop(&mut ready));
        let (one, other) = (|| self.work(half, depth + 1), || self.work(ready, depth + 1));
        let (one, other) =
            if is_pair { relay::join(one, other) } else { rayon_core::join(one, other) };
        earlier(failure, earlier(one, other))
    }

    /// Takes the successors that waited only for `job`.
    fn end(&self, job: usize, ready: &mut List, skipped: &mut List, depth: usize) {
        self.jobs.each_successor(job, &mut |later| {
            // Whoever counts last has seen all that the other predecessors wrote.
            if self.tickets[later].waiting.fetch_sub(1, Ordering::AcqRel) == 1 && depth < MAX_DEPTH
            {
                self.take(later, ready, skipped);
            }
        });
    }

    /// Ends the skipped jobs here, since they are not worth a fork.
    fn pass_over(&self, mut skipped: List, ready: &mut List, depth: usize) {
        while let Some(job) = self.pop(&mut skipped) {
            self.end(job, ready, &mut skipped, depth);
        }
    }

    fn take(&self, job: usize, ready: &mut List, skipped: &mut List) {
        let list = if self.jobs.is_skipped(job) { skipped } else { ready };
        self.tickets[job].waiting.store(Ticket::TAKEN, Ordering::Relaxed);
        self.tickets[job].next.store(list.first, Ordering::Relaxed);
        *list = List { first: job, len: list.len + 1 };
    }

    fn pop(&self, list: &mut List) -> Option<usize> {
        list.len = list.len.checked_sub(1)?;
        let next = self.tickets[list.first].next.load(Ordering::Relaxed);
        Some(core::mem::replace(&mut list.first, next))
    }
}
