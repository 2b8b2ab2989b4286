//! The few types and systems that the compile-error cases share, so that each shows only its mistake.

pub mod plugins;

use helios::prelude::*;

#[derive(Clone, Copy, Default, State)]
pub enum Mode {
    #[default]
    Running,
    Paused,
}

pub struct Hit;

pub struct Damage;

/// The number of hits that [`score`] has seen.
#[derive(Clone, Default)]
pub struct Score(pub usize);

#[derive(Default)]
pub struct Spawner;

pub fn collide(mut hits: EventWriter<Hit>) {
    hits.push(Hit);
}

pub fn score(hits: EventReader<Hit>, score: &mut Score) {
    score.0 += hits.len();
}

pub fn attack(mut damage: CommandWriter<Damage>) {
    damage.push(Damage);
}

pub fn pause(mut mode: NextState<Mode>) {
    mode.set(Mode::Paused);
}

pub fn animate() {}

impl Damage {
    pub fn execute(self, mut hits: EventWriter<Hit>) {
        hits.push(Hit);
    }
}

impl Spawner {
    pub fn flush(&mut self, mut hits: EventWriter<Hit>) {
        hits.push(Hit);
    }
}
