//! Running systems on other threads.

#[cfg(feature = "parallel")]
use super::Failure;
use super::for_each_arity;
use crate::{CommandWriter, EventReader, EventWriter, NextState};

/// A parameter that a system of a parallel pass may take.
///
/// It is not `Send`, because a command writer is never that: it is made on the worker's thread.
#[diagnostic::on_unimplemented(
    message = "a system in a parallel pass cannot take `{Self}`",
    label = "this system may run on another thread",
    note = "what it borrows with `&` or reads must be `Sync`, and what it borrows with `&mut` or pushes must be `Send`",
    note = "move the system to a pass that is not `parallel`"
)]
pub trait CrossesThreads: sealed::Sealed {}

mod sealed {
    pub trait Sealed {}

    impl<T: ?Sized> Sealed for &T {}
    impl<T: ?Sized> Sealed for &mut T {}
    impl<E> Sealed for crate::EventReader<'_, E> {}
    impl<E> Sealed for crate::EventWriter<'_, E> {}
    impl<C> Sealed for crate::CommandWriter<'_, C> {}
    impl<S> Sealed for crate::NextState<'_, S> {}
}

#[diagnostic::do_not_recommend]
impl<T: ?Sized + Sync> CrossesThreads for &T {}
#[diagnostic::do_not_recommend]
impl<T: ?Sized + Send> CrossesThreads for &mut T {}
#[diagnostic::do_not_recommend]
impl<E: Sync> CrossesThreads for EventReader<'_, E> {}
#[diagnostic::do_not_recommend]
impl<E: Send> CrossesThreads for EventWriter<'_, E> {}
#[diagnostic::do_not_recommend]
impl<C: Send> CrossesThreads for CommandWriter<'_, C> {}
#[diagnostic::do_not_recommend]
impl<S> CrossesThreads for NextState<'_, S> {}

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        impl<$($types),*> sealed::Sealed for ($($types,)*) {}
        impl<$($types: CrossesThreads),*> CrossesThreads for ($($types,)*) {}
    };
}

for_each_arity!(tuple);

/// Runs a pass's jobs group by group, and returns the failure that comes first in serial order.
///
/// `scratch` has a place for each job, and `group_of` gives `None` for one that is skipped.
#[cfg(feature = "parallel")]
pub(crate) fn run_groups(
    scratch: &mut [usize],
    group_of: impl Fn(usize) -> Option<usize>,
    run: &(impl Fn(usize) -> Option<Failure> + Sync),
) -> Option<Failure> {
    let mut len = 0;
    for job in (0..scratch.len()).filter(|&job| group_of(job).is_some()) {
        scratch[len] = job;
        len += 1;
    }
    let jobs = &mut scratch[..len];
    jobs.sort_unstable_by_key(|&job| (group_of(job), job));
    jobs.chunk_by(|&a, &b| group_of(a) == group_of(b))
        .filter_map(|group| run_at_once(group, run))
        .min_by_key(|&(job, _)| job)
        .map(|(_, failure)| failure)
}

/// Splits the jobs with `join`, which unlike `scope` does not allocate for each of them.
#[cfg(feature = "parallel")]
fn run_at_once(
    jobs: &[usize],
    run: &(impl Fn(usize) -> Option<Failure> + Sync),
) -> Option<(usize, Failure)> {
    if let [job] = *jobs {
        return run(job).map(|failure| (job, failure));
    }
    let (low, high) = jobs.split_at(jobs.len() / 2);
    let (low, high) = rayon_core::join(|| run_at_once(low, run), || run_at_once(high, run));
    low.or(high)
}
