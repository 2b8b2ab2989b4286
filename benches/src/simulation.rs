//! The one interface through which every contender is driven.

use std::hint::black_box;
use std::time::Duration;

/// The delta of every frame.
pub const FRAME: Duration = Duration::from_micros(16_667);

/// Lets buffers reach their size and the battle its steady state.
pub const WARM_UP_FRAMES: u64 = 100;

/// One workload on one scheduler.
pub trait Simulation {
    /// Runs one frame.
    fn frame(&mut self, delta: Duration);

    /// Sums up all the work done so far.
    fn checksum(&self) -> u64;
}

impl dyn Simulation {
    /// Runs `frames` frames, with one virtual call each.
    pub fn advance(&mut self, frames: u64) {
        let simulation = black_box(self);
        for _ in 0..frames {
            simulation.frame(FRAME);
        }
    }
}

/// Implements [`Simulation`] for generated loops, which share method names but no trait.
#[macro_export]
macro_rules! impl_simulation {
    ($($name:ty),+ => |$game:ident| $checksum:expr) => {$(
        impl $crate::Simulation for $name {
            fn frame(&mut self, delta: std::time::Duration) {
                self.update(delta);
            }

            fn checksum(&self) -> u64 {
                let $game = self;
                $checksum
            }
        }
    )+};
}
