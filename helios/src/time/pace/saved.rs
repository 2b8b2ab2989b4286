use core::num::NonZeroU32;
use core::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Pace, PacedClock, Rate};
use crate::time::saved::{SavedClock, rate};
use crate::time::{FixedClock, WhoseRate};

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
    /// Whether the game has left the rate as it was declared. Format 1 does not say.
    #[serde(default)]
    is_declared: bool,
}

/// The rate that a pace was made with, for a load to go back to.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    rate: Rate,
    pub(super) is_in_force: bool,
}

impl Declared {
    pub(super) fn new(clock: &FixedClock) -> Self {
        Self {
            rate: clock.hz.map_or(Rate::Step(clock.step), |hz| Rate::Hz(hz.get())),
            is_in_force: true,
        }
    }

    fn clock(self) -> FixedClock {
        FixedClock::try_new(self.rate).expect("a clock has had this rate")
    }
}

impl<M: ?Sized> Pace<M> {
    /// Takes on all of `saved`. `whose` decides on the rate, unless the saved game has set its own.
    pub(crate) fn load(&mut self, saved: &Self, whose: WhoseRate) {
        let (saved, mut fixed) = (&saved.clock, self.clock.declared.clock());
        let declared = Declared { is_in_force: saved.declared.is_in_force, ..self.clock.declared };
        let whose = if whose == WhoseRate::Declared && !declared.is_in_force {
            WhoseRate::Saved
        } else {
            whose
        };
        let is_declared = whose == WhoseRate::Declared
            || (whose == WhoseRate::SavedUnlessEqual
                && saved.next_step_nanos == fixed.step_nanos());
        let (next_step_nanos, next_hz) = if is_declared {
            (fixed.step_nanos(), fixed.hz)
        } else {
            (saved.next_step_nanos, saved.next_hz)
        };
        fixed.load(saved.fixed, whose);
        self.clock = PacedClock { fixed, next_step_nanos, next_hz, declared, ..*saved };
    }

    pub(crate) fn restart(&mut self) {
        *self = Self::__new(self.clock.declared.clock());
    }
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
            is_declared: self.clock.declared.is_in_force,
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
            is_declared,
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
        pace.clock.declared.is_in_force = is_declared;
        Ok(pace)
    }
}
