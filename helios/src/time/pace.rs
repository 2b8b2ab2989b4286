#[cfg(feature = "save")]
mod saved;

use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU32;
use core::time::Duration;

use super::Time;
use super::fixed::{DueSteps, FixedClock, Rate, StepClock, StepLimit};
use crate::blueprint::limits::MAX_STEP_FACTOR;

/// Scaled time is kept to this many binary places of a nanosecond, so that it does not depend on
/// how the frames divide it.
const FRACTION_BITS: u32 = u32::BITS;
/// A speed of 1, in those units.
const ONE: f64 = u32::MAX as f64 + 1.0;

/// The clock of one fixed phase, as a resource. `fixed(.., pace = M)` declares it, and `M` is any
/// type that serves as its name. Other phases keep real time.
///
/// The readers in a paused phase count as skipped, so input does not pile up. Events that only this
/// phase pushes wait for them, so pausing and single-stepping do not change the simulation.
///
/// ```
/// use helios::Pace;
/// use helios::prelude::*;
///
/// struct Sim;
///
/// gameloop! {
///     main fixed(hz = 100, pace = Sim) { pass { || {} } }
/// }
///
/// let mut game = GameLoop::new();
/// game.resource_mut::<Pace<Sim>>().set_speed(0.25);
/// game.update(Duration::from_millis(80));
/// assert_eq!(game.resource::<Pace<Sim>>().steps(), 2);
/// ```
#[repr(transparent)]
pub struct Pace<M: ?Sized> {
    pub(crate) clock: PacedClock,
    name: PhantomData<fn(&M)>,
}

#[derive(Clone, Copy)]
pub(crate) struct PacedClock {
    fixed: FixedClock,
    /// The step from the next turn on.
    next_step_nanos: u64,
    /// The rate from the next turn on, if it was given as one.
    next_hz: Option<NonZeroU32>,
    speed: f32,
    /// Scaled time that has not yet added up to a nanosecond.
    fraction: u32,
    is_paused: bool,
    /// Paused during this turn.
    is_interrupted: bool,
    /// This turn's steps are single ones.
    is_stepping: bool,
    single_steps: u32,
    dropped: Duration,
    steps: u64,
    #[cfg(feature = "save")]
    declared: saved::Declared,
}

impl<M: ?Sized> Pace<M> {
    #[doc(hidden)]
    pub fn __new(fixed: FixedClock) -> Self {
        let clock = PacedClock {
            fixed,
            next_step_nanos: fixed.step_nanos(),
            next_hz: fixed.hz,
            speed: 1.0,
            fraction: 0,
            is_paused: false,
            is_interrupted: false,
            is_stepping: false,
            single_steps: 0,
            dropped: Duration::ZERO,
            steps: 0,
            #[cfg(feature = "save")]
            declared: saved::Declared::new(&fixed),
        };
        Self { clock, name: PhantomData }
    }

    /// Stops the clock, and keeps its fraction of a step. From inside the phase, the current step
    /// is its last.
    pub fn pause(&mut self) {
        (self.clock.is_paused, self.clock.is_interrupted) = (true, true);
    }

    /// Starts the clock again, and cancels the single steps that have not been taken.
    #[doc(alias = "unpause")]
    pub fn resume(&mut self) {
        let clock = &mut self.clock;
        (clock.is_paused, clock.is_interrupted, clock.single_steps) = (false, false, 0);
    }

    /// Whether the clock is stopped.
    pub fn is_paused(&self) -> bool {
        self.clock.is_paused
    }

    /// While paused, asks for one more step at the phase's next turn. Otherwise it does nothing.
    ///
    /// Requests add up, and wait for the phase's filter. A turn takes at most `max_steps` of them.
    pub fn single_step(&mut self) {
        let clock = &mut self.clock;
        clock.single_steps = clock.single_steps.saturating_add(clock.is_paused.into());
    }

    /// Scales the time that the phase is given. Its step stays the same, so at 0.5 it takes half as
    /// many. Up to a speed of 64, the phase's `max_steps` is multiplied by the speed too, except
    /// in a `#[no_alloc]` loop.
    ///
    /// # Panics
    ///
    /// Unless `speed` is finite and above zero.
    #[track_caller]
    #[doc(alias = "set_relative_speed")]
    pub fn set_speed(&mut self, speed: f32) {
        assert!(
            speed.is_finite() && speed > 0.0,
            "a speed must be finite and above zero, not {speed}; to stop the clock, call `pause`"
        );
        self.clock.speed = speed;
    }

    /// The scale of time, at first 1.
    pub fn speed(&self) -> f32 {
        self.clock.speed
    }

    /// Like [`set_step`](Self::set_step), with a step of `1 / hz` seconds, which timers count
    /// exactly.
    ///
    /// # Panics
    ///
    /// Unless `hz` is from 1 to 1,000,000,000.
    #[track_caller]
    pub fn set_hz(&mut self, hz: u32) {
        self.set_rate(Rate::Hz(hz));
    }

    /// Changes the step from the phase's next turn on. It keeps [`alpha`](Self::alpha), the elapsed
    /// time and all waiting events.
    ///
    /// # Panics
    ///
    /// Unless `step` is from a nanosecond to 292 years.
    #[track_caller]
    pub fn set_step(&mut self, step: Duration) {
        self.set_rate(Rate::Step(step));
    }

    /// The step that the next turn will have.
    pub fn step(&self) -> Duration {
        Duration::from_nanos(self.clock.next_step_nanos)
    }

    /// The fraction of a step, in `0..1`, that this phase has left over.
    pub fn alpha(&self) -> f32 {
        self.clock.fixed.alpha().get()
    }

    /// The total time of the steps that this phase gave up because of `max_steps`.
    pub fn dropped(&self) -> Duration {
        self.clock.dropped
    }

    /// The number of steps run. Inside the phase, the current one counts.
    pub fn steps(&self) -> u64 {
        self.clock.steps
    }

    #[track_caller]
    fn set_rate(&mut self, rate: Rate) {
        let Some(nanos) = rate.nanos() else { panic!("a pace cannot have {rate}") };
        (self.clock.next_step_nanos, self.clock.next_hz) = (nanos, rate.hz());
        #[cfg(feature = "save")]
        {
            self.clock.declared.is_in_force = false;
        }
    }
}

impl PacedClock {
    #[inline]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "fixed point")]
    fn scale(&mut self, delta: Duration) -> u128 {
        let factor = (f64::from(self.speed) * ONE) as u128;
        let scaled = delta.as_nanos().saturating_mul(factor).saturating_add(self.fraction.into());
        self.fraction = scaled as u32;
        scaled >> FRACTION_BITS
    }

    /// `max_steps` times the speed, rounded up.
    #[inline]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
    fn most_steps(&self, StepLimit { max_steps, follows_speed }: StepLimit) -> u32 {
        if !follows_speed || self.speed <= 1.0 {
            return max_steps;
        }
        // `f64::ceil` needs `std`.
        let steps = f64::from(max_steps) * f64::from(self.speed).min(MAX_STEP_FACTOR.into());
        (steps as u32).saturating_add((f64::from(steps as u32) < steps).into())
    }
}

impl StepClock for PacedClock {
    #[inline]
    fn wind(&mut self, time: &mut Time, limit: StepLimit) -> Option<DueSteps> {
        if self.next_step_nanos != self.fixed.step_nanos() {
            self.fixed.change_step(self.next_step_nanos);
        }
        (self.fixed.hz, time.hz) = (self.next_hz, self.next_hz);
        (self.is_interrupted, self.is_stepping) = (false, self.is_paused);
        let mut steps = DueSteps::none(time);
        if self.is_paused {
            steps.due = self.single_steps.min(limit.max_steps);
            return (steps.due > 0).then_some(steps);
        }
        let nanos = self.scale(time.delta());
        let (due, dropped) = self.fixed.add(nanos, self.most_steps(limit));
        steps.due = due;
        if let Some(dropped) = dropped {
            self.dropped = self.dropped.saturating_add(dropped);
            time.dropped.add(dropped);
        }
        Some(steps)
    }

    #[inline]
    fn step(&mut self, steps: &mut DueSteps, time: &mut Time) -> bool {
        let is_cancelled = self.is_stepping && self.single_steps == 0;
        if self.is_interrupted || is_cancelled || !self.fixed.step(steps, time) {
            return false;
        }
        self.single_steps -= u32::from(self.is_stepping);
        self.steps = self.steps.saturating_add(1);
        true
    }

    #[inline]
    fn alpha(&self) -> super::Alpha {
        self.fixed.alpha()
    }
}

impl<M: ?Sized> Clone for Pace<M> {
    fn clone(&self) -> Self {
        Self { clock: self.clock, name: PhantomData }
    }
}

impl<M: ?Sized> fmt::Debug for Pace<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pace")
            .field("step", &self.step())
            .field("speed", &self.speed())
            .field("is_paused", &self.is_paused())
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}
