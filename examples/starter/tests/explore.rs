//! Random play. The explorer also checks that nothing panics, that the same keys give the same
//! game, and that a game goes on alike after a save and a load.

use helios::explore::Explorer;
use helios::explore::proptest::prelude::*;
use helios::hecs::Query;
use starter::Game;
use starter::orchard::{Apple, Score, Steering};
use starter::screens::{Key, Screen};

fn is_accounted_for(screen: &Screen, score: &Score, apples: Query<&Apple>) -> bool {
    match screen {
        Screen::Playing => score.caught + score.missed + apples.len() == score.grown,
        Screen::Title => apples.is_empty(),
    }
}

#[test]
fn no_apple_is_lost_or_counted_twice() {
    let summary = Explorer::new(Game::new)
        .send(prop_oneof![Just(Key::Enter), Just(Key::Escape)])
        .record((-1..=1_i8).prop_map(Steering))
        .invariant_system("each apple is falling, caught or missed", is_accounted_for)
        .runs(30)
        .keep_in("tests/found")
        .run()
        .unwrap();
    // Games in which no apple lands, or nobody pauses, would prove little.
    assert!(summary.never_pushed.is_empty() && summary.never_entered.is_empty(), "{summary}");
}
