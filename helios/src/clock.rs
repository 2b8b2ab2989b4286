//! A source of deltas for a host that has none, such as a headless server.

use std::time::{Duration, Instant};

const DEFAULT_MAX_DELTA: Duration = Duration::from_millis(250);

/// Measures each frame's delta, clamps a stall, and can hold a frame rate.
///
/// ```
/// use helios::clock::Clock;
/// use helios::prelude::*;
///
/// fn simulate(time: &Time) {
///     println!("{:?} into the match", time.elapsed());
/// }
///
/// gameloop! {
///     main fixed(hz = 100) { pass { simulate } }
/// }
///
/// let mut game = GameLoop::new();
/// let mut clock = Clock::new().with_rate(100);
/// for _ in 0..3 {
///     game.update(clock.tick());
/// }
/// assert!(game.time().elapsed() >= Duration::from_millis(20));
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    frame_start: Instant,
    max_delta: Duration,
    pace: Option<Pace>,
}

impl Clock {
    /// A clock that starts now, never sleeps, and clamps a delta to 250 ms.
    ///
    /// # Panics
    ///
    /// Where [`Instant::now`] does, as on `wasm32-unknown-unknown`.
    pub fn new() -> Self {
        Self { frame_start: Instant::now(), max_delta: DEFAULT_MAX_DELTA, pace: None }
    }

    /// Makes [`tick`](Self::tick) wait, so that `hz` frames begin each second.
    ///
    /// Frames are due at whole periods from the clock's start (or its latest tick), so errors do
    /// not add up. While they are on time their delta is exactly the period, and a phase that is
    /// `fixed` at the same rate takes one step in each. A late frame begins at once with a longer
    /// delta, and no burst of frames follows it.
    ///
    /// # Panics
    ///
    /// If `hz` is zero or above 1,000,000,000.
    #[must_use]
    #[track_caller]
    pub fn with_rate(self, hz: u32) -> Self {
        let period = Duration::from_secs(1).checked_div(hz).unwrap_or_default();
        assert!(!period.is_zero(), "a clock's rate must be from 1 to 1,000,000,000 Hz, not {hz}");
        Self { pace: Some(Pace { period, due: self.frame_start + period }), ..self }
    }

    /// Sets the longest delta. The rest of a stall, such as a stop in a debugger, is left out.
    ///
    /// A limit below the period of [`with_rate`](Self::with_rate) counts as that period.
    #[must_use]
    pub fn with_max_delta(self, max_delta: Duration) -> Self {
        Self { max_delta, ..self }
    }

    /// Waits until the next frame is due, if there is a rate, and returns the frame's delta: the
    /// time from the previous frame's start, or from the clock's, to this one's.
    ///
    /// The thread sleeps, and spins only for the last moment, which a sleep would overshoot.
    pub fn tick(&mut self) -> Duration {
        let delta = self.begin_frame(Instant::now());
        if self.pace.is_some() {
            spin_sleep::sleep_until(self.frame_start);
        }
        delta
    }

    /// Moves `frame_start` to `now` or later, and returns the clamped distance.
    fn begin_frame(&mut self, now: Instant) -> Duration {
        let (start, limit) = match &mut self.pace {
            Some(pace) => (pace.next_start(now), self.max_delta.max(pace.period)),
            None => (now, self.max_delta),
        };
        let delta = start.saturating_duration_since(self.frame_start);
        self.frame_start = start;
        delta.min(limit)
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy, Debug)]
struct Pace {
    /// From a nanosecond to a second.
    period: Duration,
    due: Instant,
}

impl Pace {
    /// When the next frame starts. The one after it is due at the first whole period beyond that.
    fn next_start(&mut self, now: Instant) -> Instant {
        let start = now.max(self.due);
        #[expect(clippy::cast_possible_truncation, reason = "the remainder is below a second")]
        let into_period = ((start - self.due).as_nanos() % self.period.as_nanos()) as u64;
        self.due = start + self.period.saturating_sub(Duration::from_nanos(into_period));
        start
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The deltas of frames that follow the given amounts of work, all in milliseconds.
    fn deltas(mut clock: Clock, work: &[u64]) -> Vec<u128> {
        let after = |&work| clock.begin_frame(clock.frame_start + Duration::from_millis(work));
        work.iter().map(after).map(|delta| delta.as_millis()).collect()
    }

    #[test]
    fn without_a_rate_the_delta_is_the_time_that_passed() {
        assert_eq!(deltas(Clock::new(), &[0, 3, 40]), [0, 3, 40]);
    }

    #[test]
    fn a_stall_is_clamped_and_not_made_up_for() {
        assert_eq!(deltas(Clock::new(), &[60_000, 5]), [250, 5]);
        let strict = Clock::new().with_max_delta(Duration::from_millis(30));
        assert_eq!(deltas(strict, &[30, 31, 5]), [30, 30, 5]);
    }

    #[test]
    fn frames_on_time_last_one_period() {
        assert_eq!(deltas(Clock::new().with_rate(100), &[0, 9, 10, 1]), [10; 4]);
    }

    #[test]
    fn the_frame_after_a_late_one_is_back_on_the_beat() {
        assert_eq!(deltas(Clock::new().with_rate(100), &[13, 1, 1]), [13, 7, 10]);
    }

    #[test]
    fn no_burst_follows_a_stall() {
        assert_eq!(deltas(Clock::new().with_rate(100), &[5_000, 0, 0]), [250, 10, 10]);
    }

    #[test]
    fn a_host_that_cannot_keep_up_never_waits() {
        assert_eq!(deltas(Clock::new().with_rate(100), &[11; 30]), [11; 30]);
    }

    #[test]
    fn a_slow_rate_is_not_a_stall() {
        assert_eq!(deltas(Clock::new().with_rate(1), &[0, 3_000]), [1_000, 1_000]);
    }

    #[test]
    fn tick_does_not_return_before_the_frame_is_due() {
        let before = Instant::now();
        Clock::new().with_rate(200).tick();
        assert!(before.elapsed() >= Duration::from_millis(5));
    }

    #[test]
    #[should_panic(expected = "from 1 to 1,000,000,000 Hz, not 0")]
    fn a_rate_of_zero_is_refused() {
        let _ = Clock::new().with_rate(0);
    }

    #[test]
    #[should_panic(expected = "not 1000000001")]
    fn a_period_below_a_nanosecond_is_refused() {
        let _ = Clock::new().with_rate(1_000_000_001);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn nothing_drifts(hz in 1..2_000_u32, work in prop::collection::vec(0..50_000_000_u64, 0..99)) {
            let mut clock = Clock::new().with_rate(hz).with_max_delta(Duration::MAX);
            let origin = clock.frame_start;
            let mut total = Duration::ZERO;
            // The last frame has no work, so it is on time.
            for nanos in work.into_iter().chain([0]) {
                total += clock.begin_frame(clock.frame_start + Duration::from_nanos(nanos));
            }
            prop_assert_eq!(total, clock.frame_start - origin);
            prop_assert_eq!(total.as_nanos() % (Duration::from_secs(1) / hz).as_nanos(), 0);
        }
    }
}
