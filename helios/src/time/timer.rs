use core::time::Duration;

use super::{Carry, Time};

/// A countdown that a system advances: a cooldown, a fuse, the time between two waves.
///
/// It is plain data, so it can be a resource, a component or a [`Local`](crate::Local). In a phase
/// whose rate is given by `hz` it is exact: at 60 Hz, one second is 60 steps for ever.
///
/// ```
/// use helios::Timer;
/// use helios::prelude::*;
///
/// struct Waves { timer: Timer, count: u32 }
///
/// fn send_waves(time: &Time, waves: &mut Waves) {
///     waves.count += waves.timer.tick(time);
/// }
///
/// gameloop! {
///     resources { Waves = Waves { timer: Timer::repeating(Duration::from_millis(50)), count: 0 } }
///     main fixed(hz = 60) { pass { send_waves } }
/// }
///
/// let mut game = GameLoop::new();
/// game.update(Duration::from_millis(100));
/// assert_eq!(game.resource::<Waves>().count, 2);
/// ```
///
/// The default is `Timer::once(Duration::ZERO)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    duration: Duration,
    waited: Duration,
    carry: Carry,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
enum Mode {
    #[default]
    Once,
    Finished,
    Repeating,
}

impl Timer {
    /// A timer that runs out after `duration`, and then stands still. With a duration of zero, it
    /// runs out in its first tick.
    pub const fn once(duration: Duration) -> Self {
        Self { duration, waited: Duration::ZERO, carry: Carry::ZERO, mode: Mode::Once }
    }

    /// A timer that runs out after each `interval`, and keeps the remainder. With an interval of
    /// zero, it runs out once in each tick.
    pub const fn repeating(interval: Duration) -> Self {
        Self { mode: Mode::Repeating, ..Self::once(interval) }
    }

    /// Adds the delta of `time`, and returns how many times the timer has run out in it.
    #[inline]
    pub fn tick(&mut self, time: &Time) -> u32 {
        if self.is_finished() {
            return 0;
        }
        self.waited = self.waited.saturating_add(self.carry.exact_delta(time));
        let laps = self.carry.take_laps(&mut self.waited, self.duration, time);
        if laps == 0 || self.mode == Mode::Repeating {
            return laps;
        }
        *self = Self { waited: self.duration, mode: Mode::Finished, ..Self::once(self.duration) };
        1
    }

    /// Whether a [`once`](Self::once) timer has run out. A repeating one never finishes.
    #[inline]
    pub const fn is_finished(&self) -> bool {
        matches!(self.mode, Mode::Finished)
    }

    /// The time until it next runs out, or zero if it has finished.
    pub const fn remaining(&self) -> Duration {
        self.duration.saturating_sub(self.waited)
    }

    /// The part of its duration that has passed, in `0..=1`.
    pub fn fraction(&self) -> f32 {
        if self.duration.is_zero() {
            self.is_finished().into()
        } else {
            self.waited.div_duration_f32(self.duration).min(1.0)
        }
    }

    /// Starts it again from its whole duration.
    pub const fn reset(&mut self) {
        *self = match self.mode {
            Mode::Once | Mode::Finished => Self::once(self.duration),
            Mode::Repeating => Self::repeating(self.duration),
        };
    }
}
