//! The loop's time, the clocks of fixed phases, and timers.

mod arithmetic;
mod carry;
mod fixed;
mod pace;
#[cfg(feature = "save")]
mod saved;
mod timer;

use core::num::NonZeroU32;
use core::time::Duration;

pub(crate) use arithmetic::{Alpha, NANOS_PER_SEC, Total};
use arithmetic::{divide, from_nanos};
pub(crate) use carry::Carry;
pub(crate) use fixed::{DueSteps, StepClock, StepLimit};
pub use fixed::{FixedClock, Rate};
pub use pace::Pace;
#[cfg(feature = "save")]
pub(crate) use saved::{SavedClock, SavedTime, WhoseRate};
pub use timer::Timer;
#[cfg(feature = "dynamic")]
pub(crate) use {fixed::InvalidRate, pace::PacedClock};

/// The loop's clock, which systems take as `&Time`.
///
/// It only adds up the deltas given to `update`. Everything is zero during start-up, and the totals
/// saturate.
///
/// ```
/// use helios::prelude::*;
///
/// fn walk(time: &Time, metres: &mut f32) {
///     *metres += 2.0 * time.delta_secs();
/// }
///
/// let mut metres = 0.0;
/// walk(&helios::testing::time(Duration::from_millis(500)), &mut metres);
/// assert_eq!(metres, 1.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Time {
    pub(crate) interval: Interval,
    pub(crate) dropped: Total,
    pub(crate) frames_begun: u64,
    pub(crate) alpha: Alpha,
    /// Inside a fixed phase whose rate was given by `hz`: that rate, which timers count by.
    pub(crate) hz: Option<NonZeroU32>,
}

/// The part of [`Time`] that a fixed phase replaces with its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Interval {
    pub(crate) delta: Duration,
    pub(crate) elapsed: Total,
}

impl Time {
    /// This frame's delta, or the step inside a fixed phase.
    #[inline]
    pub const fn delta(&self) -> Duration {
        self.interval.delta
    }

    /// [`delta`](Self::delta) in seconds.
    #[inline]
    #[doc(alias("delta_seconds", "delta_time", "dt"))]
    pub const fn delta_secs(&self) -> f32 {
        self.interval.delta.as_secs_f32()
    }

    /// [`delta`](Self::delta) in seconds, as an `f64`.
    #[inline]
    pub const fn delta_secs_f64(&self) -> f64 {
        self.interval.delta.as_secs_f64()
    }

    /// The sum of all deltas, this one included. Inside a fixed phase, the sum of its steps.
    #[inline]
    pub const fn elapsed(&self) -> Duration {
        self.interval.elapsed.get()
    }

    /// The total time of the steps that fixed phases gave up because of `max_steps`.
    #[inline]
    pub const fn dropped(&self) -> Duration {
        self.dropped.get()
    }

    /// The fraction of a step, in `0..1`, that `main` has left over, or the first fixed phase if
    /// `main` is not fixed. Use it to draw between the last two simulated positions.
    #[inline]
    pub const fn alpha(&self) -> f32 {
        self.alpha.get()
    }

    /// The number of this frame, from 0. Between frames, that of the last one.
    #[inline]
    pub const fn frame(&self) -> u64 {
        self.frames_begun.saturating_sub(1)
    }

    #[inline]
    pub(crate) fn advance(&mut self, delta: Duration) {
        self.interval.delta = delta;
        self.interval.elapsed.add(delta);
        self.frames_begun += 1;
    }
}
