//! A headless twin-stick battle, played by a seeded bot.
//!
//! Every contender keeps its entities in the same [`World`](world::World), so that the comparison
//! is one of schedulers and not of entity stores.

mod commands;
mod grid;
mod loops;
#[cfg(feature = "peers")]
mod peers;
pub mod plugins;
mod systems;
#[cfg(test)]
mod tests;
mod vector;
mod world;

use self::loops::{Dynamic, HandWritten, Static};
use crate::{Contender, Mode, Simulation};

/// The most entities that the loops have room for.
const MAX_ENTITIES: usize = 10_000;

pub fn build(contender: Contender, mode: Mode, entities: u16) -> Box<dyn Simulation> {
    contend!(contender, new(mode, entities))
}
