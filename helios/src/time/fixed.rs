//! The accumulator of a fixed phase.

use core::fmt;
use core::time::Duration;

use super::{Interval, NANOS_PER_SEC, Time, Total};
use crate::blueprint::limits::{MAX_HZ, MAX_STEP_NANOS};

/// The length of a step, as it was declared.
#[derive(Clone, Copy)]
pub enum Rate {
    Hz(u32),
    Step(Duration),
}

impl Rate {
    /// The step in nanoseconds, unless it is out of range.
    pub(super) fn nanos(self) -> Option<u64> {
        let nanos = match self {
            Self::Hz(hz) => NANOS_PER_SEC.checked_div(hz)?.into(),
            Self::Step(step) => step.as_nanos().try_into().ok()?,
        };
        (1..=MAX_STEP_NANOS).contains(&nanos).then_some(nanos)
    }
}

/// Says what is wrong with a rate that is out of range.
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hz(hz) => write!(f, "`hz = {hz}`; it must be from 1 to {MAX_HZ}"),
            Self::Step(step) => write!(f, "`step = {step:?}`; it must be from 1 ns to 292 years"),
        }
    }
}

/// What decides when a fixed phase takes its steps.
pub(crate) trait StepClock {
    /// Begins the phase's turn in a frame. It is `None` if the clock is paused.
    fn wind(&mut self, time: &mut Time, max_steps: u32) -> Option<DueSteps>;
    /// Begins the next step, if one is due.
    fn step(&mut self, steps: &mut DueSteps, time: &mut Time) -> bool;
    fn finish(&self, steps: DueSteps, time: &mut Time);
}

#[derive(Clone, Copy, Debug)]
pub struct FixedClock {
    pub(super) step: Duration,
    pub(super) step_nanos: u64,
    /// Less than a step.
    pub(super) leftover_nanos: u64,
    pub(super) elapsed: Total,
}

/// One turn of a fixed phase: the steps that it still owes, and the frame's time to go back to.
pub(crate) struct DueSteps {
    pub(super) due: u32,
    frame: Interval,
}

impl DueSteps {
    /// The turn of a phase whose clock stands still.
    #[inline]
    pub(crate) fn none(time: &Time) -> Self {
        Self { due: 0, frame: time.interval }
    }

    #[inline]
    pub(crate) fn forget(&mut self) {
        self.due = 0;
    }
}

impl FixedClock {
    /// # Panics
    ///
    /// If the rate is out of range.
    #[track_caller]
    pub fn new(phase: &str, rate: Rate) -> Self {
        let Some(clock) = Self::try_new(rate) else { panic!("{}", InvalidRate { phase, rate }) };
        clock
    }

    pub(crate) fn try_new(rate: Rate) -> Option<Self> {
        let step_nanos = rate.nanos()?;
        let step = Duration::from_nanos(step_nanos);
        Some(Self { step, step_nanos, leftover_nanos: 0, elapsed: Total::default() })
    }

    /// Adds `nanos`, and returns the steps that are due and the time given up beyond `max_steps`.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "each value is below a bound of its type")]
    pub(super) fn add(&mut self, nanos: u128, max_steps: u32) -> (u32, Option<Duration>) {
        let step = u128::from(self.step_nanos);
        let total = nanos + u128::from(self.leftover_nanos);
        let whole = total / step;
        self.leftover_nanos = (total - whole * step) as u64;
        let due = whole.min(u128::from(max_steps));
        (due as u32, (whole > due).then(|| saturating_nanos((whole - due) * step)))
    }

    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_precision_loss,
        reason = "it is an `f32`"
    )]
    pub(super) fn alpha(&self) -> f32 {
        // Signed, since both fit and that conversion is one instruction.
        let fraction =
            self.leftover_nanos.cast_signed() as f64 / self.step_nanos.cast_signed() as f64;
        // Rounding could otherwise reach 1.
        (fraction as f32).min(1.0_f32.next_down())
    }
}

impl StepClock for FixedClock {
    #[inline]
    fn wind(&mut self, time: &mut Time, max_steps: u32) -> Option<DueSteps> {
        let (due, dropped) = self.add(time.delta().as_nanos(), max_steps);
        if let Some(dropped) = dropped {
            time.dropped = time.dropped.saturating_add(dropped);
        }
        Some(DueSteps { due, frame: time.interval })
    }

    #[inline]
    fn step(&mut self, steps: &mut DueSteps, time: &mut Time) -> bool {
        if steps.due == 0 {
            return false;
        }
        steps.due -= 1;
        self.elapsed.add(self.step);
        time.interval = Interval { delta: self.step, elapsed: self.elapsed };
        true
    }

    #[inline]
    fn finish(&self, steps: DueSteps, time: &mut Time) {
        time.alpha = self.alpha();
        time.interval = steps.frame;
    }
}

#[cold]
fn saturating_nanos(nanos: u128) -> Duration {
    let per_sec = u128::from(NANOS_PER_SEC);
    match (u64::try_from(nanos / per_sec), u32::try_from(nanos % per_sec)) {
        (Ok(secs), Ok(nanos)) => Duration::new(secs, nanos),
        _ => Duration::MAX,
    }
}

pub(crate) struct InvalidRate<'a> {
    pub(crate) phase: &'a str,
    pub(crate) rate: Rate,
}

impl fmt::Display for InvalidRate<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fixed phase `{}` has {}", self.phase, self.rate)
    }
}
