//! The accumulator of a fixed phase.

use core::time::Duration;

use super::{Interval, NANOS_PER_SEC, Time, Total};

#[derive(Clone, Copy)]
pub struct FixedClock {
    step_nanos: u32,
    leftover_nanos: u32,
    elapsed: Total,
}

/// One turn of a fixed phase: the steps that it still owes, and the frame's time to go back to.
pub struct DueSteps {
    due: u32,
    frame: Interval,
}

impl DueSteps {
    /// The turn of a phase whose filter fails, so that its clock stands still.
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
    /// If `hz` gives no step of at least a nanosecond.
    #[track_caller]
    pub fn new(phase: &str, hz: u32) -> Self {
        Self::try_new(hz).unwrap_or_else(|| panic!("{}", InvalidRate { phase, hz }))
    }

    pub(crate) fn try_new(hz: u32) -> Option<Self> {
        let step_nanos = NANOS_PER_SEC.checked_div(hz).filter(|&nanos| nanos > 0)?;
        Some(Self { step_nanos, leftover_nanos: 0, elapsed: Total::default() })
    }

    /// Adds the frame's delta, and gives up the steps beyond `max_steps`.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "each value is below a `u32` bound")]
    pub(crate) fn wind(&mut self, time: &mut Time, max_steps: u32) -> DueSteps {
        let step = u128::from(self.step_nanos);
        let total = time.delta().as_nanos() + u128::from(self.leftover_nanos);
        let whole = total / step;
        self.leftover_nanos = (total - whole * step) as u32;
        let due = whole.min(u128::from(max_steps));
        if whole > due {
            time.dropped = time.dropped.saturating_add(saturating_nanos((whole - due) * step));
        }
        DueSteps { due: due as u32, frame: time.interval }
    }

    /// Begins the next step, if one is due.
    #[inline]
    pub(crate) fn step(&mut self, steps: &mut DueSteps, time: &mut Time) -> bool {
        if steps.due == 0 {
            return false;
        }
        steps.due -= 1;
        let delta = Duration::new(0, self.step_nanos);
        self.elapsed.add(delta);
        time.interval = Interval { delta, elapsed: self.elapsed };
        true
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "`alpha` is an `f32`")]
    pub(crate) fn finish(&self, steps: DueSteps, time: &mut Time) {
        let fraction = f64::from(self.leftover_nanos) / f64::from(self.step_nanos);
        // Rounding could otherwise reach 1.
        time.alpha = (fraction as f32).min(1.0_f32.next_down());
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
    pub(crate) hz: u32,
}

impl core::fmt::Display for InvalidRate<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let Self { phase, hz } = self;
        write!(f, "the fixed phase `{phase}` has `hz = {hz}`; it must be from 1 to {NANOS_PER_SEC}")
    }
}
