//! The model of a fixed phase's clock, and of the pace that controls it.

use std::time::Duration;

use crate::script::Control;

pub struct Clock {
    step: Duration,
    next_step: Duration,
    max_steps: u32,
    /// Whether its speed multiplies `max_steps`.
    follows_speed: bool,
    owed: Duration,
    speed_in_halves: u32,
    /// The single steps that are asked for, if it is paused.
    pause: Option<u32>,
    pub is_turn_over: bool,
}

impl Clock {
    pub fn new(hz: u32, max_steps: u32, follows_speed: bool) -> Self {
        let step = Duration::from_secs(1) / hz;
        Self {
            step,
            next_step: step,
            max_steps,
            follows_speed,
            owed: Duration::ZERO,
            speed_in_halves: 2,
            pause: None,
            is_turn_over: false,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    /// Whether this, done inside a step, makes it the last of its turn.
    fn is_stopped_by(&self, control: Control) -> bool {
        matches!((control, self.pause), (Control::Pause, _) | (Control::Resume, Some(_)))
    }

    pub fn control(&mut self, control: Control) {
        self.is_turn_over |= self.is_stopped_by(control);
        match control {
            Control::Pause => self.pause = self.pause.or(Some(0)),
            Control::Resume => self.pause = None,
            Control::SingleStep => self.pause = self.pause.map(|steps| steps + 1),
            Control::SpeedInHalves(halves) => self.speed_in_halves = halves.into(),
            Control::Hz(hz) => self.next_step = Duration::from_secs(1) / hz,
        }
    }

    /// Begins a turn, and returns how many steps it may take.
    pub fn wind(&mut self, delta: Duration) -> u32 {
        self.is_turn_over = false;
        let owed = self.owed.as_nanos() * self.next_step.as_nanos() / self.step.as_nanos();
        (self.owed, self.step) = (Duration::from_nanos(owed.try_into().unwrap()), self.next_step);
        if let Some(steps) = self.pause {
            return steps.min(self.max_steps);
        }
        self.owed += delta * self.speed_in_halves / 2;
        let mut due = 0;
        while let Some(rest) = self.owed.checked_sub(self.step) {
            self.owed = rest;
            due += 1;
        }
        let halves = if self.follows_speed { self.speed_in_halves.clamp(2, 128) } else { 2 };
        due.min((self.max_steps * halves).div_ceil(2))
    }

    pub fn begin_step(&mut self) {
        self.pause = self.pause.map(|steps| steps - 1);
    }
}
