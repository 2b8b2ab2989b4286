//! A resource with parts, whose values show the order in which systems have touched them.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use crate::feature::Feature;
use crate::probe::Probe;

#[derive(Default, Serialize, Deserialize)]
pub struct Shelf([AtomicU32; 3]);

pub struct Tray<const ID: usize>;

#[derive(Clone, Copy)]
pub enum Touch {
    Not,
    Read,
    Write,
    /// Writes through a plain borrow of the shelf.
    Plain,
}

impl Shelf {
    /// Lets one body serve for `Parts` and for a borrow.
    pub fn whole(&self) -> &Self {
        self
    }
}

impl<const ID: usize> Probe<ID> {
    pub fn touch(&mut self, whole: &Shelf, touches: [Touch; 3], reached: &[Feature]) {
        self.trace.reached.extend(reached);
        for (tray, touch) in whole.0.iter().zip(touches) {
            let feature = match touch {
                Touch::Not => continue,
                Touch::Read => Feature::SharedClaim,
                Touch::Write => Feature::ExclusiveClaim,
                Touch::Plain => Feature::WholeOfParts,
            };
            let value = tray.load(Relaxed);
            self.note(format!("  tray {value}"), &[feature]);
            if feature != Feature::SharedClaim {
                tray.store(value.rotate_left(5) ^ self.rng.u32(..), Relaxed);
            }
        }
    }
}
