//! Games that the same input does not always play the same way.

use helios::explore::proptest::prelude::*;
use helios::explore::{Explorer, Failure, Summary};
use helios::prelude::*;
use serde::{Deserialize, Serialize};

use super::Planted;

#[derive(Debug, Serialize, Deserialize)]
struct Join(u8);

fn joins() -> impl Strategy<Value = Join> {
    (0..8_u8).prop_map(Join)
}

/// The leader is whoever a `HashMap` has first.
pub mod hash_map {
    use std::collections::HashMap;

    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    struct Party(HashMap<u8, u32>);

    #[derive(Default, Serialize, Deserialize)]
    struct Leader(Option<u8>);

    fn join(joins: EventReader<Join>, party: &mut Party) {
        party.0.extend(joins.iter().map(|join| (join.0, 100)));
    }

    fn choose_leader(party: &Party, leader: &mut Leader, planted: &Planted) {
        leader.0 = if planted.0 { party.0.keys().next() } else { party.0.keys().min() }.copied();
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { Party, Leader, Planted = Planted(has_bug) }
        events { extern frame Join[4] }
        main { pass { join, choose_leader } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug)).send(joins()).runs(runs).run()
    }
}

/// Ids come from a counter that all games share.
pub mod global {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    static NEXT_ID: AtomicU32 = AtomicU32::new(1);

    #[derive(Default, Serialize, Deserialize)]
    struct LastGuest(u32);

    fn number_guests(joins: EventReader<Join>, last: &mut LastGuest, planted: &Planted) {
        for _ in joins {
            last.0 = if planted.0 { NEXT_ID.fetch_add(1, Ordering::Relaxed) } else { last.0 + 1 };
        }
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { LastGuest, Planted = Planted(has_bug) }
        events { extern frame Join[4] }
        main { pass { number_guests } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug)).send(joins()).runs(runs).run()
    }
}

/// A die is seeded from the clock.
pub mod wall_clock {
    use std::time::UNIX_EPOCH;

    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    struct Die(u32);

    fn roll(joins: EventReader<Join>, time: &Time, die: &mut Die, planted: &Planted) {
        if !joins.is_empty() {
            let now = if planted.0 { UNIX_EPOCH.elapsed().unwrap() } else { time.elapsed() };
            die.0 = now.subsec_nanos();
        }
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { Die, Planted = Planted(has_bug) }
        events { extern frame Join[4] }
        main { pass { roll } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug)).send(joins()).runs(runs).run()
    }
}

/// Two systems of a parallel pass draw from one deck, through `&`.
pub mod shared {
    use std::sync::Mutex;

    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    struct Deck(Mutex<u32>);

    impl Deck {
        fn draw(&self) -> u32 {
            let mut drawn = self.0.lock().unwrap();
            *drawn += 1;
            *drawn
        }
    }

    #[derive(Default, Serialize, Deserialize)]
    struct North(u32);

    #[derive(Default, Serialize, Deserialize)]
    struct South(u32);

    fn draw_for_north(joins: EventReader<Join>, deck: &Deck, north: &mut North) {
        if !joins.is_empty() {
            north.0 = deck.draw();
        }
    }

    fn draw_for_south(joins: EventReader<Join>, deck: &Deck, south: &mut South, planted: &Planted) {
        if !joins.is_empty() {
            south.0 = if planted.0 { deck.draw() } else { south.0 + 1 };
        }
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { Deck, North, South, Planted = Planted(has_bug) }
        events { extern frame Join[4] }
        main { parallel pass { draw_for_north, draw_for_south } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug)).send(joins()).runs(runs).run()
    }
}
