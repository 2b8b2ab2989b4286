//! Sums and quotients of time, in forms that are quick in a frame and small on a device without a divider.

use core::fmt;
use core::num::NonZeroU64;
use core::time::Duration;

use crate::util::rarely;

pub(crate) const NANOS_PER_SEC: u32 = 1_000_000_000;

/// A saturating sum of durations.
///
/// Its nanoseconds are carried into the seconds only when they overflow. So an addition is four instructions and
/// calls nothing, which matters to a frame that does little else.
/// It is packed because padding would be a quarter of it.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(crate) struct Total {
    secs: u64,
    nanos: u32,
}

impl Total {
    pub(crate) const fn new(total: Duration) -> Self {
        Self { secs: total.as_secs(), nanos: total.subsec_nanos() }
    }

    #[inline]
    pub(crate) const fn get(self) -> Duration {
        match self.secs.checked_add((self.nanos / NANOS_PER_SEC) as u64) {
            Some(secs) => Duration::new(secs, self.nanos % NANOS_PER_SEC),
            None => Duration::MAX,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, delta: Duration) {
        /// What an overflow takes from the nanoseconds.
        const LOST: Duration = Duration::from_nanos(1 << u32::BITS);
        let overflows;
        (self.nanos, overflows) = self.nanos.overflowing_add(delta.subsec_nanos());
        if overflows {
            rarely();
            self.nanos += LOST.subsec_nanos();
            self.add_secs(LOST.as_secs());
        }
        self.add_secs(delta.as_secs());
    }

    #[inline]
    fn add_secs(&mut self, secs: u64) {
        let overflows;
        (self.secs, overflows) = self.secs.overflowing_add(secs);
        if overflows {
            rarely();
            *self = Self::new(Duration::MAX);
        }
    }
}

impl PartialEq for Total {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl fmt::Debug for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// The part of a step that is left over. It is divided out only for a game that asks, since floating-point
/// division takes 2 KB of a small device.
#[derive(Clone, Copy)]
pub(crate) enum Alpha {
    Nanos {
        leftover: u64,
        step: NonZeroU64,
    },
    /// A value from a save or from a test.
    Given(f32),
}

impl Alpha {
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_precision_loss,
        reason = "it is an `f32`"
    )]
    pub(crate) const fn get(self) -> f32 {
        match self {
            Self::Given(alpha) => alpha,
            Self::Nanos { leftover, step } => {
                // Both fit into signed integers, whose conversion is one instruction.
                let fraction = leftover.cast_signed() as f64 / step.get().cast_signed() as f64;
                // Rounding could otherwise reach 1.
                (fraction as f32).min(1.0_f32.next_down())
            }
        }
    }
}

impl Default for Alpha {
    fn default() -> Self {
        Self::Given(0.0)
    }
}

impl PartialEq for Alpha {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl fmt::Debug for Alpha {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// The quotient and the remainder, by long division. `divisor` is not zero.
///
/// It takes one round for each bit of the quotient, and a frame is seldom worth more than a few steps. The
/// compiler's own 128-bit division is slower for those, and takes 2 KB of a small device.
#[expect(clippy::cast_possible_truncation, reason = "the remainder is below the divisor")]
pub(super) fn divide(mut dividend: u128, divisor: u64) -> (u128, u64) {
    let (mut multiple, mut rounds, mut quotient) = (u128::from(divisor), 1_u32, 0);
    while multiple <= dividend >> 1 {
        (multiple, rounds) = (multiple << 1, rounds + 1);
    }
    for _ in 0..rounds {
        quotient <<= 1;
        if dividend >= multiple {
            (dividend, quotient) = (dividend - multiple, quotient | 1);
        }
        multiple >>= 1;
    }
    (quotient, dividend as u64)
}

/// A duration of so many nanoseconds, or the longest one.
#[cold]
#[expect(clippy::cast_possible_truncation, reason = "the remainder is below a second")]
pub(super) fn from_nanos(nanos: u128) -> Duration {
    let (secs, nanos) = divide(nanos, NANOS_PER_SEC.into());
    u64::try_from(secs).map_or(Duration::MAX, |secs| Duration::new(secs, nanos as u32))
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn duration() -> impl Strategy<Value = Duration> {
        let secs = prop_oneof![8 => Just(0), 2 => 0..5_u64, 1 => u64::MAX - 9..];
        (secs, 0..NANOS_PER_SEC).prop_map(|(secs, nanos)| Duration::new(secs, nanos))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_total_is_the_saturating_sum(deltas in prop::collection::vec(duration(), 0..40)) {
            let (mut total, mut sum) = (Total::default(), Duration::ZERO);
            for delta in deltas {
                total.add(delta);
                sum = sum.saturating_add(delta);
                prop_assert_eq!(total.get(), sum);
            }
        }

        #[test]
        fn long_division_agrees_with_the_compilers(dividend: u128, divisor: u64, a in 0..128_u32, b in 0..64_u32) {
            let (dividend, divisor) = (dividend >> a, (divisor >> b).max(1));
            let (quotient, remainder) = divide(dividend, divisor);
            prop_assert_eq!(quotient, dividend / u128::from(divisor));
            prop_assert_eq!(u128::from(remainder), dividend % u128::from(divisor));
        }
    }
}
