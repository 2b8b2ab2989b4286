//! The bookkeeping of a pass that repeats.

use crate::blueprint::limits::MAX_ROUNDS;
use crate::system::ShouldRun;

/// Whether a system runs in this round, and whether it has events left to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    /// It does not run.
    Skip,
    /// It runs, for the first time in this run of its pass.
    First,
    /// No swap happens inside a pass, so a system that runs again finds no new events.
    Again,
}

impl Decision {
    /// Whether it is not `Skip`.
    #[inline]
    pub fn runs(self) -> bool {
        !matches!(self, Self::Skip)
    }
}

/// What one condition has answered during one run of a pass.
///
/// The systems that have no condition share a gate that is always answered with yes.
#[derive(Clone, Copy)]
pub struct Gate {
    asks: bool,
    evaluation: Decision,
    /// The decision for the systems behind `if !c` and `if c`, in this round.
    now: [Decision; 2],
    /// Their decision when they are next let through.
    next: [Decision; 2],
}

impl Gate {
    /// As a run of the pass begins.
    pub const NEW: Self = Self {
        asks: true,
        evaluation: Decision::First,
        now: [Decision::Skip; 2],
        next: [Decision::First; 2],
    };

    /// For a condition that also guards its whole pass, where it has already read its events.
    pub const ALREADY_EVALUATED: Self = Self { evaluation: Decision::Again, ..Self::NEW };

    /// Has the condition evaluated anew, because the pass repeats.
    #[inline]
    pub fn reopen(&mut self) {
        self.asks = true;
    }

    /// Whether the condition wants another round.
    #[inline]
    pub fn asks(&self) -> bool {
        self.asks
    }

    /// Counts a round, if one of the gates asks for it. `conditions` has a name for each.
    pub fn any_repeats(gates: &[Self], conditions: &[&str], rounds: &mut Rounds) -> bool {
        let asking = gates.iter().position(Self::asks);
        asking.inspect(|&gate| rounds.another(conditions[gate])).is_some()
    }

    /// Begins a round, and evaluates the condition if it asked for that.
    #[inline]
    pub fn begin_round(&mut self, evaluate: impl FnOnce(Decision) -> ShouldRun) {
        self.now = [Decision::Skip; 2];
        if self.asks {
            let answer = evaluate(core::mem::replace(&mut self.evaluation, Decision::Again));
            self.asks = matches!(answer, ShouldRun::NoAndCheckAgain | ShouldRun::YesAndCheckAgain);
            // Constant indices let the optimiser keep the whole gate in registers.
            if matches!(answer, ShouldRun::Yes | ShouldRun::YesAndCheckAgain) {
                self.now[1] = core::mem::replace(&mut self.next[1], Decision::Again);
            } else {
                self.now[0] = core::mem::replace(&mut self.next[0], Decision::Again);
            }
        }
    }

    /// Begins a round for the systems that have no condition.
    #[inline]
    pub fn begin_unguarded_round(&mut self) {
        self.begin_round(|_| ShouldRun::Yes);
    }

    /// The decision for what runs when the condition answers `yes`.
    #[inline]
    pub fn decision(&self, yes: bool) -> Decision {
        self.now[usize::from(yes)]
    }
}

/// A condition under `&&` or `||`, which is evaluated only when its answer is first needed.
#[derive(Clone, Copy)]
pub struct Operand {
    answer: Option<bool>,
    evaluation: Decision,
}

impl Operand {
    /// As a run of the pass begins.
    pub const NEW: Self = Self { answer: None, evaluation: Decision::First };

    /// Has the condition evaluated anew, for the systems after the pass's own guard, or in a repeat.
    #[inline]
    pub fn reopen(&mut self) {
        self.answer = None;
    }

    /// Whether the condition holds.
    #[inline]
    pub fn holds(&mut self, evaluate: impl FnOnce(Decision) -> ShouldRun) -> bool {
        *self.answer.get_or_insert_with(|| {
            matches!(
                evaluate(core::mem::replace(&mut self.evaluation, Decision::Again)),
                ShouldRun::Yes
            )
        })
    }
}

/// Counts one pass's repeats within a frame.
#[derive(Clone, Copy)]
pub struct Rounds(u32);

impl Rounds {
    /// As a frame begins.
    pub const FIRST: Self = Self(1);

    /// # Panics
    ///
    /// If the pass has used up its rounds.
    #[inline]
    pub fn another(&mut self, condition: &str) {
        if self.0 == MAX_ROUNDS {
            endless(condition);
        }
        self.0 += 1;
    }
}

#[cold]
fn endless(condition: &str) -> ! {
    panic!(
        "the condition `{condition}` still asks to be checked again after {MAX_ROUNDS} rounds in one frame; \
         it must answer `ShouldRun::Yes` or `ShouldRun::No` in the end"
    )
}
