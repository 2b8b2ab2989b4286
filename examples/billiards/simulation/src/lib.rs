//! The game, as one plugin that the client and the server share.

mod record;

use std::hash::Hash;

use discs::Collided;
pub use discs::{Canvas, Disc, Discs};
use glam::IVec2;
use helios::prelude::*;
pub use record::{BadRecord, Record};
use serde::{Deserialize, Serialize};

helios::plugin! {
    /// A table of balls. Each that the cue ball hits scores a point, and each that is pocketed ten.
    pub plugin Simulation;
    use discs::Physics<Ball, 11>(TABLE, RADIUS);

    resources { Progress }
    commands { Stroke[1] }
    startup { rack }

    stage step fixed {
        commit(FlushCommands)
        Physics::step
        pass { score_hits, pocket, Progress::count_step }
    }
    stage draw needs { dyn Canvas<Ball> } { Physics::draw }
}

/// The steps in a second.
pub const HZ: u32 = 50;
/// The steps in a game.
pub const STEPS: u32 = 60 * HZ;
/// The size of the table.
pub const TABLE: IVec2 = IVec2::new(64_000, 32_000);
/// The most that a stroke gives on each axis.
pub const MAX_POWER: i32 = 1_200;

const RADIUS: i32 = 1_000;
const POCKET: i32 = 4_000;

/// What a disc is.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ball {
    /// The one that is struck. It is never pocketed.
    Cue,
    /// One of the others.
    Numbered(u8),
}

/// The command to give the cue ball a velocity. It takes effect as the next step begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroke(pub IVec2);

impl Stroke {
    fn execute(self, discs: &mut Discs<Ball>) {
        for cue in discs.all.iter_mut().filter(|disc| disc.tag == Ball::Cue) {
            cue.velocity = self.0.clamp(IVec2::splat(-MAX_POWER), IVec2::splat(MAX_POWER));
        }
    }
}

/// How far the game has come.
#[derive(Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Progress {
    /// The steps taken.
    pub steps: u32,
    /// The points scored.
    pub score: usize,
}

impl Progress {
    /// Whether there are steps left to take.
    pub fn is_playing(&self) -> bool {
        self.steps < STEPS
    }

    fn count_step(&mut self) {
        self.steps += 1;
    }
}

/// What two programs compare, to know that they played the same game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The points scored.
    pub score: usize,
    /// A checksum of all that the simulation keeps.
    pub checksum: u32,
}

impl Outcome {
    /// The outcome so far. A loop's `run` can call this.
    pub fn of(progress: &Progress, discs: &Discs<Ball>) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        (progress, discs).hash(&mut hasher);
        Self { score: progress.score, checksum: hasher.finalize() }
    }
}

fn rack(discs: &mut Discs<Ball>) {
    let at_rest = |tag, position| Disc { tag, position, velocity: IVec2::ZERO };
    discs.all.push(at_rest(Ball::Cue, TABLE / IVec2::new(4, 2)));
    let triangle = (0..4).flat_map(|row| (0..=row).map(move |i| IVec2::new(2 * row, 2 * i - row)));
    for (number, place) in (0..).zip(triangle) {
        discs.all.push(at_rest(Ball::Numbered(number), TABLE / 2 + place * RADIUS));
    }
}

fn score_hits(collisions: EventReader<Collided<Ball>>, progress: &mut Progress) {
    let has_cue = |Collided(a, b): &&Collided<Ball>| [a, b].contains(&&Ball::Cue);
    progress.score += collisions.iter().filter(has_cue).count();
}

fn pocket(discs: &mut Discs<Ball>, progress: &mut Progress) {
    let is_in_corner = |at: IVec2| at.min(TABLE - at).max_element() < POCKET;
    let before = discs.all.len();
    discs.all.retain(|disc| disc.tag == Ball::Cue || !is_in_corner(disc.position));
    progress.score += 10 * (before - discs.all.len());
}
