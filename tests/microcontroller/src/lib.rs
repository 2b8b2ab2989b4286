//! A thermostat in a simulated room. The two programs in `bin` run it with helios and by hand.

#![no_std]

mod board;

use core::time::Duration;

pub use board::finish;

/// One and a half steps of the simulation.
pub const DELTA: Duration = Duration::from_millis(150);
pub const HZ: u32 = 10;
pub const FRAMES: u32 = 2_000;

/// Temperatures are in hundredths of a degree.
#[derive(Clone, Copy)]
pub struct Wish(pub i32);

#[derive(Clone, Copy)]
pub struct Reading(pub i32);

/// Turns the heater on or off.
#[derive(Clone, Copy)]
pub struct Switch(pub bool);

/// What someone asks for before this frame. The optimiser must not know it.
pub fn wish(frame: u32) -> Option<Wish> {
    core::hint::black_box((frame % 512 == 0).then(|| Wish(1_900 + (frame as i32 >> 2))))
}

#[derive(Default)]
pub struct Room {
    temperature: i32,
    is_heated: bool,
}

impl Room {
    pub fn step(&mut self) -> Reading {
        let supply = if self.is_heated { 4_000 } else { 500 };
        self.temperature += (supply - self.temperature) >> 6;
        Reading(self.temperature)
    }

    pub fn switch(&mut self, Switch(on): Switch) {
        self.is_heated = on;
    }
}

#[derive(Default)]
pub struct Controller {
    wish: i32,
    average: i32,
    is_on: bool,
}

impl Controller {
    pub fn set(&mut self, Wish(wish): Wish) {
        self.wish = wish;
    }

    pub fn observe(&mut self, Reading(reading): Reading) -> Option<Switch> {
        self.average += (reading - self.average) >> 2;
        let margin = if self.is_on { 50 } else { -50 };
        let on = self.average < self.wish + margin;
        (core::mem::replace(&mut self.is_on, on) != on).then_some(Switch(on))
    }
}

/// A checksum of the room at the end of each frame.
#[derive(Default)]
pub struct Trace(pub u32);

impl Trace {
    pub fn record(&mut self, room: &Room) {
        self.0 = self.0.rotate_left(5) ^ room.temperature as u32 ^ u32::from(room.is_heated);
    }
}
