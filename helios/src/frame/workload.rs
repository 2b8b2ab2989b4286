//! Learns whether a parallel pass is worth sharing among threads, and learns it again as the work changes.
//!
//! It decides only where systems run, and never what they do. So it is no part of a save or of a rollback.
#![cfg_attr(not(feature = "parallel"), allow(dead_code))]

use core::time::Duration;

/// The least work beside the longest system that pays for waking another thread.
const WORTH_SHARING: Duration = Duration::from_micros(8);
/// The most runs of a small pass between two that are timed. Reading the clock costs more than a small system does.
const LONGEST_PAUSE: u8 = 63;
/// So many shared runs in a row may be slower than their systems together. The first often finds the pool asleep.
const MISSES: u8 = 4;
/// After that the other cores are taken to be busy, for so many runs.
const PAUSE_AFTER_MISSES: u8 = 255;

/// What is known of one parallel pass.
#[derive(Clone, Copy)]
pub struct Workload {
    /// How many more times the pass just calls its systems in order.
    untimed_runs: u8,
    mode: Mode,
}

#[derive(Clone, Copy)]
enum Mode {
    Shared { misses: u8 },
    Alone { pause: u8 },
}

/// How long a run took.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    /// From its start to its end.
    pub(super) wall: Duration,
    /// The sum over its systems.
    pub(super) total: Duration,
    pub(super) longest: Duration,
}

impl Workload {
    /// Nothing is known at first, and a large pass would lose the most by a wrong guess.
    pub const NEW: Self = Self { untimed_runs: 0, mode: Mode::Shared { misses: 0 } };

    /// Counts a run, and returns whether it should just call its systems in order.
    #[inline]
    pub(crate) fn runs_plainly(&mut self) -> bool {
        let Some(left) = self.untimed_runs.checked_sub(1) else { return false };
        self.untimed_runs = left;
        true
    }

    pub(super) fn is_shared(self) -> bool {
        matches!(self.mode, Mode::Shared { .. })
    }

    pub(super) fn learn(&mut self, Timing { wall, total, longest }: Timing) {
        let is_large = total >= longest + WORTH_SHARING;
        // A long pass loses next to nothing by asking for help that does not come, and so keeps asking.
        let is_a_miss = wall > total + total / 32;
        self.mode = match self.mode {
            Mode::Shared { .. } if !is_large => Mode::Alone { pause: 0 },
            Mode::Shared { .. } if !is_a_miss => Mode::Shared { misses: 0 },
            Mode::Shared { misses } if misses + 1 < MISSES => Mode::Shared { misses: misses + 1 },
            Mode::Shared { .. } => Mode::Alone { pause: PAUSE_AFTER_MISSES },
            Mode::Alone { pause } if !is_large => {
                Mode::Alone { pause: pause.min(LONGEST_PAUSE / 2) * 2 + 1 }
            }
            Mode::Alone { pause: 0 } => Mode::Shared { misses: 0 },
            // One long run may only have been interrupted, so the next is timed too.
            Mode::Alone { .. } => Mode::Alone { pause: 0 },
        };
        self.untimed_runs = if let Mode::Alone { pause } = self.mode { pause } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, Timing, Workload};

    const WAKING: Duration = Duration::from_micros(3);

    /// Counts the shared runs of two systems of this length, on so many free cores.
    fn shared_runs(workload: &mut Workload, runs: usize, micros: u64, cores: u32) -> usize {
        let longest = Duration::from_micros(micros);
        let run = |_: &usize| {
            let (is_shared, total) = (workload.is_shared(), 2 * longest);
            if !workload.runs_plainly() {
                workload.learn(Timing {
                    wall: if is_shared { total / cores + WAKING } else { total },
                    total,
                    longest,
                });
            }
            is_shared
        };
        (0..runs).filter(run).count()
    }

    #[test]
    fn sharing_follows_the_work_as_it_grows_and_shrinks() {
        let mut workload = Workload::NEW;
        assert_eq!(shared_runs(&mut workload, 1000, 1, 2), 1);
        assert!(shared_runs(&mut workload, 1000, 20, 2) >= 1000 - 65);
        assert_eq!(shared_runs(&mut workload, 1000, 1, 2), 1);
    }

    #[test]
    fn one_odd_run_changes_little() {
        let mut workload = Workload::NEW;
        shared_runs(&mut workload, 1, 1, 2);
        assert_eq!(shared_runs(&mut workload, 10, 20, 2), 9);

        shared_runs(&mut workload, 1000, 1, 2);
        while workload.runs_plainly() {}
        assert_eq!(
            shared_runs(&mut workload, 1, 900, 2) + shared_runs(&mut workload, 1000, 1, 2),
            0
        );
    }

    #[test]
    fn sharing_that_loses_is_only_tried_now_and_then() {
        let mut workload = Workload::NEW;
        assert!((8..20).contains(&shared_runs(&mut workload, 1000, 20, 1)));
        assert!(shared_runs(&mut workload, 1000, 20, 2) >= 1000 - 257);
        assert_eq!(shared_runs(&mut workload, 1000, 500, 1), 1000);
    }
}
