//! What a parameter needs to know about the call that it is fetched for.
//!
//! A debug build stores every argument of every inlined function, for every system. So this is
//! small, and travels behind one reference.

use super::{Context, Loop};
use crate::condition::Turn;
use crate::plan::{Mark, Plan, SystemId};

pub struct Visit<L: Loop> {
    pub(super) cx: Context<L>,
    pub(super) seat: Seat,
}

impl<L: Loop> Visit<L> {
    /// The mark of the system's next reader of a `hold` event.
    #[inline(always)]
    pub(super) fn next_mark(&mut self) -> Mark {
        let mark = const { L::PLAN.analysis.held }[self.seat.held as usize];
        self.seat.held += 1;
        mark
    }
}

#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Seat {
    /// A position in the plan's table of held readers' marks.
    held: u32,
    /// One more than the number of the side log, or 0 for the main one.
    log: u16,
    pub(super) repeated: bool,
}

#[expect(clippy::cast_possible_truncation, reason = "the macro limits the number of systems")]
impl Seat {
    pub(super) const PLAIN: Self = Self { held: 0, log: 0, repeated: false };

    pub(super) const fn of(plan: &Plan<'_>, system: SystemId) -> Self {
        let seat = &plan.analysis.seats[system.0];
        let log = match seat.side_log {
            Some(side) if cfg!(feature = "parallel") => side as u16 + 1,
            _ => 0,
        };
        Self { held: seat.held.0 as u32, log, repeated: false }
    }

    #[inline(always)]
    pub(super) fn at(self, turn: Turn) -> Self {
        Self { repeated: matches!(turn, Turn::Again), ..self }
    }

    #[inline(always)]
    pub(super) fn side_log(self) -> Option<usize> {
        usize::from(self.log).checked_sub(1)
    }
}
