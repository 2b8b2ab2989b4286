//! Random sets of one state's variants.

use std::fmt;

use fastrand::Rng;

pub const STATES: [&str; 2] = ["Sky", "Tide"];

#[derive(Clone, Copy)]
pub struct Mask {
    pub state: &'static str,
    variants: Variants,
}

#[derive(Clone, Copy)]
enum Variants {
    Any,
    One(&'static str),
    AllBut(&'static str),
    Two(&'static str, &'static str),
}

impl Mask {
    pub fn of(state: &'static str, rng: &mut Rng) -> Self {
        let mut names = ["Low", "Middle", "High"];
        rng.shuffle(&mut names);
        let variants = match rng.u8(..6) {
            0 => Variants::Any,
            1 => Variants::One(names[0]),
            2 | 3 => Variants::AllBut(names[0]),
            _ => Variants::Two(names[0], names[1]),
        };
        Self { state, variants }
    }

    pub fn of_any_state(rng: &mut Rng) -> Self {
        Self::of(STATES[rng.usize(..STATES.len())], rng)
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = self.state;
        match self.variants {
            Variants::Any => write!(f, "{state}::Any"),
            Variants::One(name) => write!(f, "{state}::{name}"),
            Variants::AllBut(name) => write!(f, "!{state}::{name}"),
            Variants::Two(first, second) => write!(f, "{state}::{first} | {state}::{second}"),
        }
    }
}
