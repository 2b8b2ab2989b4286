//! Loops whose recordings of version 1 that version itself judged differently. They must not change.

use std::collections::{HashMap, HashSet};

use helios::conditions::every;
use helios::prelude::*;

fn explore(
    time: &Time,
    luck: &u8,
    visited: &mut HashSet<u64>,
    finds: &mut Vec<HashMap<u64, u8>>,
    gold: &mut u32,
) {
    visited.insert(time.frame() * 7);
    finds.push((0..4).map(|place| (place + time.frame(), 1)).collect());
    *gold += u32::from(*luck);
}

gameloop! {
    /// Version 1 took its checksums over the order of a hash table.
    #[save]
    pub struct Explorer;
    fn update(luck: &u8);
    resources { HashSet<u64>, Vec<HashMap<u64, u8>>, u32 }
    main { pass { explore } }
}

fn count(seconds: &mut u32) {
    *seconds += 1;
}

gameloop! {
    /// In the release that wrote version 1, its second took 61 steps.
    #[save]
    pub struct Metronome;
    resources { u32 }
    main fixed(hz = 60) { pass { count if every(Duration::from_secs(1)) } }
}
