//! Runs the systems of a parallel pass on rayon's pool.

use super::Failure;

/// Runs a pass's jobs group by group, and returns the failure that comes first in serial order.
///
/// `scratch` has a place for each job, and `group_of` gives `None` for one that is skipped.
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
