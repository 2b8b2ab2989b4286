use super::Point;
use super::random::Random;

/// The place of one new entity within its plan.
#[derive(Debug)]
pub struct Site {
    /// Where the entity goes.
    pub position: Point,
    /// Its number in the plan, from zero.
    pub index: usize,
    /// How many entities the plan spawns: its amount, or fewer if the target lacks room.
    pub count: usize,
    pub(super) random: Random,
}

impl Site {
    /// A uniform number in `0..1`, which follows from the spawn system's seed.
    pub fn random(&mut self) -> f32 {
        self.random.fraction()
    }
}
