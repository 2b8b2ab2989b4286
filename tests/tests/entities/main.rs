//! Parts of a resource, and `helios::hecs`, through the public API.
#![forbid(unsafe_code)]

mod assumptions;
mod disjoint;
mod edits;
mod fixtures;
mod herd;
mod history;
mod model;
mod parts;
mod plugins;
mod queries;
mod replays;
mod saves;
mod snapshots;
mod stores;
mod waiting;

use std::fmt::Display;
use std::time::Duration;

use helios_tests::allocations::CountingAllocator;
use serde::{Deserialize, Serialize};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pos(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vel(pub i32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Name(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frozen;

/// The systems of each group of a plan's parallel passes.
fn groups(plan: impl Display) -> Vec<String> {
    let text = plan.to_string();
    let groups =
        text.lines().filter_map(|line| line.trim().strip_prefix("group ")?.split_once(": "));
    groups.map(|(_, systems)| systems.to_owned()).collect()
}

/// Runs the body for the loop `Game`, and for its twin `Twin`.
#[macro_export]
macro_rules! both {
    (|$game:ident| $body:block) => {{
        let mut $game = Game::new();
        $body
        let mut $game = Twin::new();
        $body
    }};
}
