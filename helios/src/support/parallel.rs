//! Runs a parallel pass: group by group on rayon's pool, or serially without the feature.

use super::visit::{Seat, Visit};
use super::{Context, Loop};
use crate::condition::Turn;
use crate::plan::SystemId;
use crate::system::Failure;

impl<L: Loop> Context<L> {
    #[inline(always)]
    pub fn job<const SYSTEM: usize>(self, turn: Turn) -> Option<Failure> {
        let mut visit =
            Visit { cx: self, seat: const { Seat::of(L::PLAN, SystemId(SYSTEM)) }.at(turn) };
        // SAFETY: The checker has passed this entry, and only its own group is running.
        unsafe { (const { L::CALLS[SYSTEM].job() })(&mut visit) }
    }

    /// Runs the `N` systems from `FIRST` on. `job` calls [`job`](Self::job) for the nth of them.
    #[cfg(not(feature = "parallel"))]
    #[inline(always)]
    pub fn parallel<const FIRST: usize, const N: usize>(
        self,
        turns: [Turn; N],
        job: impl Fn(Self, usize, Turn) -> Option<Failure> + Sync,
    ) {
        for (index, turn) in turns.into_iter().enumerate() {
            if turn.runs() {
                job(self, index, turn);
            }
        }
    }

    /// Runs the `N` systems from `FIRST` on. `job` calls [`job`](Self::job) for the nth of them.
    #[cfg(feature = "parallel")]
    pub fn parallel<const FIRST: usize, const N: usize>(
        self,
        turns: [Turn; N],
        job: impl Fn(Self, usize, Turn) -> Option<Failure> + Sync,
    ) {
        struct Shared<L: Loop>(Context<L>);
        // SAFETY: The jobs of a group touch disjoint data, or share it immutably, and all that they
        // take is `CrossesThreads`.
        unsafe impl<L: Loop> Sync for Shared<L> {}

        let seats = const { seats::<L, N>(FIRST) };
        let shared = &Shared(self);
        let failure = crate::system::run_groups(
            &mut [0; N],
            |index| turns[index].runs().then_some(seats[index].0),
            &|index| job({ shared }.0, index, turns[index]),
        );
        for side in seats.iter().filter_map(|&(_, side_log)| side_log) {
            self.order().join(side);
        }
        if let Some(failure) = failure {
            // SAFETY: The failure is from an entry of this loop, and all jobs have ended.
            unsafe { failure.record(self.frame) };
        }
    }
}

/// Each system's group and side log.
#[cfg(feature = "parallel")]
const fn seats<L: Loop, const N: usize>(first: usize) -> [(usize, Option<usize>); N] {
    let mut seats = [(0, None); N];
    crate::each::each!(index in 0, N => {
        let seat = &L::PLAN.analysis.seats[first + index];
        seats[index] = (seat.group, seat.side_log);
    });
    seats
}
