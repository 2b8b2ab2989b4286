//! The random clocks of fixed phases.

use fastrand::Rng;

use crate::code::Code;
use crate::feature::Feature;

#[derive(Clone, Copy)]
pub struct Clock {
    rate: Rate,
    max_steps: u32,
    /// The number in its pace's name, if it has a pace.
    pub pace: Option<usize>,
}

#[derive(Clone, Copy)]
enum Rate {
    Hz(u32),
    StepInMicros(u64),
}

impl Clock {
    pub fn random(rng: &mut Rng, phase: usize) -> Self {
        let rate = match rng.u8(..3) {
            0 => Rate::StepInMicros(rng.u64(8_000..=33_000)),
            _ => Rate::Hz(rng.u32(30..=120)),
        };
        Self { rate, max_steps: rng.u32(1..=4), pace: rng.bool().then_some(phase) }
    }

    /// What a system reaches by running on this clock.
    pub fn features(self) -> impl Iterator<Item = Feature> {
        let step = matches!(self.rate, Rate::StepInMicros(_)).then_some(Feature::StepAsDuration);
        [Some(Feature::FixedPhase), step, self.pace.map(|_| Feature::PacedPhase)]
            .into_iter()
            .flatten()
    }

    pub fn code(self) -> Code {
        let max_steps = self.max_steps;
        let (key, method, rate) = match self.rate {
            Rate::Hz(hz) => ("hz", "fixed", hz.to_string()),
            Rate::StepInMicros(micros) => {
                ("step", "fixed_step", format!("Duration::from_micros({micros})"))
            }
        };
        let pace = self.pace.map_or_else(Code::default, |pace| Code {
            declared: format!(", pace = Dial<{pace}>"),
            built: format!(".pace::<Dial<{pace}>>()"),
        });
        Code {
            declared: format!(" fixed({key} = {rate}, max_steps = {max_steps}{})", pace.declared),
            built: format!(".{method}({rate}, {max_steps}){}", pace.built),
        }
    }
}
