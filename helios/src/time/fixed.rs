//! The accumulator of a fixed phase.

use core::fmt;
use core::num::{NonZeroU32, NonZeroU64};
use core::time::Duration;

use super::{Alpha, Interval, NANOS_PER_SEC, Time, Total, divide, from_nanos};
use crate::blueprint::limits::{MAX_HZ, MAX_STEP_NANOS};

/// The length of a step, as it was declared.
#[derive(Clone, Copy)]
pub enum Rate {
    /// Steps a second.
    Hz(u32),
    /// The length of one step.
    Step(Duration),
}

impl Rate {
    /// The step in nanoseconds, unless it is out of range.
    #[inline]
    pub(super) fn nanos(self) -> Option<u64> {
        let nanos = match self {
            Self::Hz(hz) => NANOS_PER_SEC.checked_div(hz)?.into(),
            Self::Step(step) => step.as_nanos().try_into().ok()?,
        };
        (1..=MAX_STEP_NANOS).contains(&nanos).then_some(nanos)
    }

    pub(super) fn hz(self) -> Option<NonZeroU32> {
        match self {
            Self::Hz(hz) => NonZeroU32::new(hz),
            Self::Step(_) => None,
        }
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

/// The most steps that one turn of a fixed phase takes.
#[derive(Clone, Copy)]
pub(crate) struct StepLimit {
    pub(crate) max_steps: u32,
    /// The limit is multiplied by the speed of the phase's pace.
    pub(crate) follows_speed: bool,
}

/// What decides when a fixed phase takes its steps.
pub(crate) trait StepClock {
    /// Begins the phase's turn in a frame. It is `None` if the clock is paused.
    fn wind(&mut self, time: &mut Time, limit: StepLimit) -> Option<DueSteps>;
    /// Begins the next step, if one is due.
    fn step(&mut self, steps: &mut DueSteps, time: &mut Time) -> bool;
    /// The fraction of a step that is left over.
    fn alpha(&self) -> Alpha;
}

/// Adds up the frames' deltas, and says how many steps of a fixed phase they are worth.
#[derive(Clone, Copy, Debug)]
pub struct FixedClock {
    pub(super) step: Duration,
    /// The rate, if it was given as one. The step is then rounded down from its inverse.
    pub(super) hz: Option<NonZeroU32>,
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

    /// Ends the turn, and gives the frame its own time back.
    #[inline]
    pub(crate) fn finish(self, time: &mut Time) {
        (time.interval, time.hz) = (self.frame, None);
    }
}

impl FixedClock {
    /// # Panics
    ///
    /// If the rate is out of range.
    #[inline]
    #[track_caller]
    pub fn new(phase: &str, rate: Rate) -> Self {
        let Some(clock) = Self::try_new(rate) else { panic!("{}", InvalidRate { phase, rate }) };
        clock
    }

    #[inline]
    pub(crate) fn try_new(rate: Rate) -> Option<Self> {
        let step = Duration::from_nanos(rate.nanos()?);
        Some(Self { step, hz: rate.hz(), leftover_nanos: 0, elapsed: Total::default() })
    }

    /// It cannot overflow, since a step is at most `MAX_STEP_NANOS`.
    #[inline]
    pub(super) fn step_nanos(&self) -> u64 {
        self.step.as_secs() * u64::from(NANOS_PER_SEC) + u64::from(self.step.subsec_nanos())
    }

    /// The part of a step that is left over stays the same part.
    #[cold]
    #[expect(clippy::cast_possible_truncation, reason = "the result is below the new step")]
    pub(super) fn change_step(&mut self, step_nanos: u64) {
        let leftover = u128::from(self.leftover_nanos) * u128::from(step_nanos);
        self.leftover_nanos = (leftover / u128::from(self.step_nanos())) as u64;
        self.step = Duration::from_nanos(step_nanos);
    }

    /// Adds `nanos`, and returns the steps that are due and the time given up beyond `max_steps`.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "each value is below a bound of its type")]
    pub(super) fn add(&mut self, nanos: u128, max_steps: u32) -> (u32, Option<Duration>) {
        let whole;
        (whole, self.leftover_nanos) =
            divide(nanos + u128::from(self.leftover_nanos), self.step_nanos());
        let due = whole.min(u128::from(max_steps));
        (
            due as u32,
            (whole > due).then(|| from_nanos((whole - due) * u128::from(self.step_nanos()))),
        )
    }
}

impl StepClock for FixedClock {
    #[inline]
    fn wind(&mut self, time: &mut Time, limit: StepLimit) -> Option<DueSteps> {
        time.hz = self.hz;
        let (due, dropped) = self.add(time.delta().as_nanos(), limit.max_steps);
        if let Some(dropped) = dropped {
            time.dropped.add(dropped);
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
    fn alpha(&self) -> Alpha {
        let step = NonZeroU64::new(self.step_nanos()).unwrap_or(NonZeroU64::MIN);
        Alpha::Nanos { leftover: self.leftover_nanos, step }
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
