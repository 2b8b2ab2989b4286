//! Random strokes, at any frame rate, keep the rules of the game.

use glam::IVec2;
use helios::explore::Explorer;
use helios::explore::proptest::prelude::*;
use helios::prelude::*;
use simulation::{Ball, Discs, HZ, MAX_POWER, Progress, Stroke, TABLE};

gameloop! {
    #[save]
    struct Table;
    #[unplaced(draw)]
    use simulation::Simulation;
    commands { amend extern Stroke }
    main fixed(hz = HZ) { Simulation::step }
}

fn explorer() -> Explorer<'static, Table> {
    // A client may send any numbers, and not only those that a player can reach.
    let power = || prop_oneof![4 => -MAX_POWER..=MAX_POWER, 1 => any::<i32>()];
    Explorer::new(Table::new)
        .submit((power(), power()).prop_map(|(x, y)| Stroke(IVec2::new(x, y))))
        .invariant_system("every ball is on the table", |discs: &Discs<Ball>| {
            discs.all.iter().all(|it| it.position.min(TABLE - it.position).min_element() > 0)
        })
        .invariant_system("the cue ball is never pocketed", |discs: &Discs<Ball>| {
            discs.all.iter().any(|disc| disc.tag == Ball::Cue)
        })
        .invariant_system("a pocketed ball scores ten", |discs: &Discs<Ball>, it: &Progress| {
            it.score >= 10 * (11 - discs.all.len())
        })
}

#[test]
fn random_strokes_keep_the_rules() {
    let summary = explorer().runs(20).run().unwrap();
    assert!(summary.never_pushed.is_empty(), "{summary}");
}

#[test]
#[ignore = "it takes minutes without `--release`"]
fn whole_games_of_random_strokes_keep_the_rules() {
    explorer().frames(3600).runs(3000).run().unwrap();
}
