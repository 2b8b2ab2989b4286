//! Conditions' answers, and the bookkeeping of a pass that repeats.

/// The answer of a condition that can ask to be evaluated again. A plain condition returns `bool`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShouldRun {
    /// Skip what the condition guards.
    No,
    /// Run what the condition guards.
    Yes,
    /// Skip it, and evaluate the condition again after this round.
    NoAndCheckAgain,
    /// Run it, and evaluate the condition again after this round.
    YesAndCheckAgain,
}

impl From<bool> for ShouldRun {
    #[inline]
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Whether a system runs in this round, and whether it has events left to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// It does not run.
    Skip,
    /// It runs, for the first time in this visit to its pass.
    First,
    /// No swap happens inside a pass, so a system that runs again finds no new events.
    Again,
}

impl Turn {
    /// Whether it is not `Skip`.
    #[inline]
    pub fn runs(self) -> bool {
        !matches!(self, Self::Skip)
    }
}

/// What one condition has answered during one visit to a pass.
///
/// The systems that have no condition share a gate that is always answered with yes.
#[derive(Clone, Copy)]
pub struct Gate {
    asks: bool,
    evaluation: Turn,
    /// The turn of the systems behind `if !c` and `if c`, in this round.
    now: [Turn; 2],
    /// Their turn when they are next let through.
    next: [Turn; 2],
}

impl Gate {
    /// As a visit to the pass begins.
    pub const NEW: Self =
        Self { asks: true, evaluation: Turn::First, now: [Turn::Skip; 2], next: [Turn::First; 2] };

    /// For a condition that also guards its whole pass, where it has already read its events.
    pub const ALREADY_EVALUATED: Self = Self { evaluation: Turn::Again, ..Self::NEW };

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

    /// Begins a round, and evaluates the condition if it asked for that.
    #[inline]
    pub fn begin_round(&mut self, evaluate: impl FnOnce(Turn) -> ShouldRun) {
        self.now = [Turn::Skip; 2];
        if self.asks {
            let answer = evaluate(core::mem::replace(&mut self.evaluation, Turn::Again));
            self.asks = matches!(answer, ShouldRun::NoAndCheckAgain | ShouldRun::YesAndCheckAgain);
            // Constant indices let the optimiser keep the whole gate in registers.
            if matches!(answer, ShouldRun::Yes | ShouldRun::YesAndCheckAgain) {
                self.now[1] = core::mem::replace(&mut self.next[1], Turn::Again);
            } else {
                self.now[0] = core::mem::replace(&mut self.next[0], Turn::Again);
            }
        }
    }

    /// Begins a round for the systems that have no condition.
    #[inline]
    pub fn begin_unguarded_round(&mut self) {
        self.begin_round(|_| ShouldRun::Yes);
    }

    /// The turn of what runs when the condition answers `yes`.
    #[inline]
    pub fn turn(&self, yes: bool) -> Turn {
        self.now[usize::from(yes)]
    }
}

/// Counts one pass's repeats within a frame.
#[derive(Clone, Copy)]
pub struct Rounds(u32);

impl Rounds {
    /// As a frame begins.
    pub const FIRST: Self = Self(1);
    const LIMIT: u32 = 100_000;

    /// # Panics
    ///
    /// If the pass has used up its rounds.
    #[inline]
    pub fn another(&mut self, condition: &str) {
        if self.0 == Self::LIMIT {
            endless(condition);
        }
        self.0 += 1;
    }
}

#[cold]
fn endless(condition: &str) -> ! {
    panic!(
        "the condition `{condition}` still asks to be checked again after {} rounds in one frame; \
         it must answer `ShouldRun::Yes` or `ShouldRun::No` in the end",
        Rounds::LIMIT
    )
}
