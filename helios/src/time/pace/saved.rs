use core::num::NonZeroU32;
use core::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Pace, PacedClock, Rate};
use crate::time::saved::{SavedClock, rate};

#[derive(Serialize, Deserialize)]
struct SavedPace {
    clock: SavedClock,
    next_step: Duration,
    speed: f32,
    fraction: u32,
    paused: bool,
    single_steps: u32,
    dropped: Duration,
    steps: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    next_hz: Option<NonZeroU32>,
}

impl<M: ?Sized> Serialize for Pace<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let PacedClock {
            speed,
            fraction,
            is_paused: paused,
            single_steps,
            dropped,
            steps,
            next_hz,
            ..
        } = self.clock;
        let (clock, next_step) = (SavedClock::new(&self.clock.fixed), self.step());
        SavedPace {
            clock,
            next_step,
            speed,
            fraction,
            paused,
            single_steps,
            dropped,
            steps,
            next_hz,
        }
        .serialize(serializer)
    }
}

impl<'de, M: ?Sized> Deserialize<'de> for Pace<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedPace {
            clock,
            next_step,
            speed,
            fraction,
            paused,
            single_steps,
            dropped,
            steps,
            next_hz,
        } = SavedPace::deserialize(deserializer)?;
        let mut pace = Self::__new(clock.check().map_err(de::Error::custom)?);
        let next_step_nanos = rate(next_step, next_hz)
            .and_then(Rate::nanos)
            .filter(|_| speed.is_finite() && speed > 0.0)
            .ok_or_else(|| de::Error::custom("its next step or its speed is out of range"))?;
        // The other flags last only for one turn of the phase.
        pace.clock = PacedClock {
            next_step_nanos,
            next_hz,
            speed,
            fraction,
            is_paused: paused,
            single_steps,
            dropped,
            steps,
            ..pace.clock
        };
        Ok(pace)
    }
}
