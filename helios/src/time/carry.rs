//! The counting behind every timer: `Timer`, `conditions::every` and the spawn rules.
//!
//! A step at 60 Hz is 16,666,666 ns and two thirds. `Time::delta` leaves the fraction out, so a plain
//! sum of 60 deltas falls short of a second, and a timer would run out one step late.

use core::time::Duration;

use super::{NANOS_PER_SEC, Time, from_nanos};

/// A timer with less than this to go has run out, since `from_secs_f32` is no more exact than that.
const TOLERANCE: Duration = Duration::from_micros(1);

/// The part of a nanosecond that a timer has waited beyond its whole ones, in units of `1 / hz`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Carry(u32);

impl Carry {
    pub(crate) const ZERO: Self = Self(0);

    #[cfg(feature = "save")]
    pub(crate) fn is_zero(&self) -> bool {
        self.0 == 0
    }

    /// The delta, with one nanosecond more whenever the steps' fractions have added up to one.
    #[inline]
    pub(crate) fn exact_delta(&mut self, time: &Time) -> Duration {
        let Some(hz) = time.hz else { return time.delta() };
        // The carry may have been counted at a higher rate.
        let sum = self.0.min(hz.get() - 1) + NANOS_PER_SEC % hz;
        self.0 = sum % hz;
        time.delta() + Duration::from_nanos((sum / hz).into())
    }

    /// Returns `goal` if `waited` falls short of it only by a rounding error, and otherwise `waited`.
    #[inline]
    pub(crate) fn round_up(&mut self, waited: Duration, goal: Duration, time: &Time) -> Duration {
        let (Some(hz), Some(to_go)) = (time.hz, goal.checked_sub(waited)) else { return waited };
        // The last test keeps a goal that is itself below the tolerance from being met at once.
        if to_go.is_zero() || to_go > TOLERANCE || to_go >= waited {
            return waited;
        }
        let (hz, nanos) = (u64::from(hz.get()), u64::from(to_go.subsec_nanos()));
        let to_go = (nanos * hz).saturating_sub(self.0.into());
        let half_a_step = u64::from(NANOS_PER_SEC / 2);
        if to_go >= half_a_step.min(u64::from(TOLERANCE.subsec_nanos()) * hz) {
            return waited;
        }
        self.0 = 0;
        goal
    }

    /// Takes the whole intervals out of `waited`, and returns their number. An interval of zero has
    /// passed once.
    #[inline]
    pub(crate) fn take_laps(
        &mut self,
        waited: &mut Duration,
        interval: Duration,
        time: &Time,
    ) -> u32 {
        let mut laps = 0;
        if let Some(beyond) = waited.checked_sub(interval) {
            (laps, *waited) =
                if beyond < interval { (1, beyond) } else { divide(*waited, interval) };
        }
        if self.round_up(*waited, interval, time) != *waited {
            (laps, *waited) = (laps.saturating_add(1), Duration::ZERO);
        }
        laps
    }
}

/// The number of whole intervals in `time`, and the remainder.
#[cold]
fn divide(time: Duration, interval: Duration) -> (u32, Duration) {
    let (time, interval) = (time.as_nanos(), interval.as_nanos());
    match time.checked_div(interval) {
        Some(laps) => (laps.try_into().unwrap_or(u32::MAX), from_nanos(time % interval)),
        None => (1, Duration::ZERO),
    }
}
