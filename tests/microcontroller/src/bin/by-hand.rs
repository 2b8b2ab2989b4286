//! The thermostat as direct calls, with an array for each event and command.

#![no_std]
#![no_main]

use core::mem::MaybeUninit;
use core::time::Duration;

use thermostat::{Controller, DELTA, FRAMES, HZ, Reading, Room, Switch, Trace, Wish, finish, wish};

const STEP: Duration = Duration::from_nanos(1_000_000_000 / HZ as u64);
const MAX_STEPS: usize = 8;

struct Queue<T> {
    values: [T; 4],
    len: usize,
}

impl<T: Copy> Queue<T> {
    fn new(filler: T) -> Self {
        Self { values: [filler; 4], len: 0 }
    }

    fn push(&mut self, value: T) {
        self.values[self.len] = value;
        self.len += 1;
    }

    fn drain(&mut self) -> &[T] {
        &self.values[..core::mem::take(&mut self.len)]
    }
}

struct Thermostat {
    room: Room,
    controller: Controller,
    trace: Trace,
    wishes: Queue<Wish>,
    readings: Queue<Reading>,
    switches: Queue<Switch>,
    owed: Duration,
}

impl Thermostat {
    fn update(&mut self, delta: Duration) {
        self.wishes.drain().iter().for_each(|&wish| self.controller.set(wish));
        self.owed = (self.owed + delta).min(STEP * MAX_STEPS as u32);
        while let Some(left) = self.owed.checked_sub(STEP) {
            self.owed = left;
            self.readings.push(self.room.step());
            for &reading in self.readings.drain() {
                if let Some(switch) = self.controller.observe(reading) {
                    self.switches.push(switch);
                }
            }
            self.switches.drain().iter().for_each(|&switch| self.room.switch(switch));
        }
        self.trace.record(&self.room);
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut PLACE: MaybeUninit<Thermostat> = MaybeUninit::uninit();

    let thermostat = PLACE.write(Thermostat {
        room: Room::default(),
        controller: Controller::default(),
        trace: Trace::default(),
        wishes: Queue::new(Wish(0)),
        readings: Queue::new(Reading(0)),
        switches: Queue::new(Switch(false)),
        owed: Duration::ZERO,
    });
    for frame in 0..FRAMES {
        wish(frame).into_iter().for_each(|wish| thermostat.wishes.push(wish));
        thermostat.update(core::hint::black_box(DELTA));
    }
    finish(thermostat.trace.0)
}
