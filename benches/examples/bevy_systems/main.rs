//! Unchanged Bevy systems run on a `bevy_ecs::World` inside a helios loop, and end with the score
//! that Bevy's own `Schedule` gives.
//!
//! `cargo run -p helios-benches --features peers --example bevy_systems`

mod adapter;
mod game;

use adapter::{bevy, end_frame};
use bevy_ecs::prelude::{IntoScheduleConfigs, Schedule, World};
use game::{Score, chase, count, fall, grow, land, report, set_up};
use helios::prelude::*;

const STEPS: u32 = 1_000;

gameloop! {
    struct Orchard;
    resources { World }
    startup { bevy(set_up) }
    main fixed(hz = 50) {
        pass { bevy(grow), bevy(count), bevy(fall), bevy(chase), bevy(land), end_frame }
    }
    shutdown { bevy(report) }
}

fn on_helios() -> Option<Score> {
    let mut game = Orchard::new();
    for _ in 0..STEPS {
        game.update(Duration::from_millis(20));
    }
    game.shutdown();
    game.resource_mut::<World>().remove_resource()
}

fn on_bevy() -> Option<Score> {
    let (mut world, mut step) = (World::new(), Schedule::default());
    Schedule::default().add_systems(set_up).run(&mut world);
    step.add_systems((grow, count, fall, chase, land).chain());
    for _ in 0..STEPS {
        step.run(&mut world);
        world.clear_trackers();
    }
    world.remove_resource()
}

fn main() {
    assert_eq!(on_helios(), on_bevy(), "the two schedulers disagree");
}

#[test]
fn both_schedulers_give_one_score() {
    let score = on_helios().unwrap();
    assert!(score.grown == 100 && score.caught > 0 && score.missed > 0, "{score:?}");
    assert_eq!(Some(score), on_bevy());
}
