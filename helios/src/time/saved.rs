//! Time and clocks as a save has them. Each is checked as it is read.

use core::num::NonZeroU32;
use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::{FixedClock, Interval, Rate, Time, Total};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTime {
    pub(crate) started: bool,
    frames: u64,
    delta: Duration,
    elapsed: Duration,
    dropped: Duration,
    alpha: f32,
}

impl Time {
    pub(crate) fn frames_begun(&self) -> u64 {
        self.frames_begun
    }
}

impl SavedTime {
    pub(crate) fn new(time: &Time, started: bool) -> Self {
        let Time { interval, dropped, frames_begun: frames, alpha, .. } = *time;
        Self {
            started,
            frames,
            delta: interval.delta,
            elapsed: interval.elapsed.get(),
            dropped: dropped.get(),
            alpha: alpha.get(),
        }
    }

    pub(crate) fn check(&self) -> Result<Time, &'static str> {
        let Self { frames, delta, elapsed, dropped, alpha, .. } = *self;
        if frames > u64::MAX / 2 || !(0.0..1.0).contains(&alpha) {
            return Err("its number of frames or its alpha is out of range");
        }
        let interval = Interval { delta, elapsed: Total::new(elapsed) };
        Ok(Time {
            interval,
            dropped: Total::new(dropped),
            frames_begun: frames,
            alpha: super::Alpha::Given(alpha),
            hz: None,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedClock {
    step: Duration,
    leftover: Duration,
    elapsed: Duration,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hz: Option<NonZeroU32>,
}

/// The rate that a saved step and `hz` stand for, unless the two disagree.
pub(super) fn rate(step: Duration, hz: Option<NonZeroU32>) -> Option<Rate> {
    let rate = hz.map_or(Rate::Step(step), |hz| Rate::Hz(hz.get()));
    (u128::from(rate.nanos()?) == step.as_nanos()).then_some(rate)
}

impl SavedClock {
    pub(crate) fn new(clock: &FixedClock) -> Self {
        let leftover = Duration::from_nanos(clock.leftover_nanos);
        Self { step: clock.step, leftover, elapsed: clock.elapsed.get(), hz: clock.hz }
    }

    pub(crate) fn check(&self) -> Result<FixedClock, &'static str> {
        let clock = rate(self.step, self.hz)
            .and_then(FixedClock::try_new)
            .ok_or("its step is out of range")?;
        let leftover = u64::try_from(self.leftover.as_nanos()).ok();
        let leftover_nanos = leftover
            .filter(|&leftover| leftover < clock.step_nanos())
            .ok_or("it has a whole step left over")?;
        Ok(FixedClock { leftover_nanos, elapsed: Total::new(self.elapsed), ..clock })
    }
}

/// Which rate a loaded clock has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WhoseRate {
    Declared,
    Saved,
    /// For format 1, which does not say whether a rate was given by `hz`.
    SavedUnlessEqual,
}

impl FixedClock {
    /// Takes on the progress of `saved`.
    pub(crate) fn load(&mut self, mut saved: Self, whose: WhoseRate) {
        if whose == WhoseRate::Declared
            || (whose == WhoseRate::SavedUnlessEqual && self.step == saved.step)
        {
            saved.change_step(self.step_nanos());
            saved.hz = self.hz;
        }
        *self = saved;
    }

    pub(crate) fn restart(&mut self) {
        (self.leftover_nanos, self.elapsed) = (0, Total::new(Duration::ZERO));
    }
}

#[cfg(feature = "inspect")]
impl Time {
    /// The fields as the inspector shows them, named as the methods are. Durations are in seconds.
    pub(crate) fn shown(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Time {
            frame: u64,
            delta: f64,
            elapsed: f64,
            dropped: f64,
            alpha: f32,
        }

        let [delta, elapsed, dropped] =
            [self.delta(), self.elapsed(), self.dropped()].map(|it| it.as_secs_f64());
        Time { frame: self.frame(), delta, elapsed, dropped, alpha: self.alpha() }
    }
}
