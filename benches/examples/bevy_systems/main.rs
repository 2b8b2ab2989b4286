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

#[cfg(test)]
mod as_in_an_app {
    use bevy_ecs::error::{FallbackErrorHandler, ignore};
    use bevy_ecs::message::MessageRegistry;
    use bevy_ecs::prelude::{
        Message, MessageWriter, Messages, Result, ResultSeverityExt, Severity, World,
    };
    use helios::prelude::{Duration, gameloop};

    use crate::adapter::{bevy, end_frame};

    #[derive(Message)]
    struct Ping;

    fn ping(mut pings: MessageWriter<Ping>) {
        pings.write(Ping);
    }

    fn fail() -> Result {
        Err("no basket".into())
    }

    fn fail_mildly() -> Result {
        fail().with_severity(Severity::Warning)
    }

    gameloop! { struct Pings; resources { World } main { pass { bevy(ping), end_frame } } }
    gameloop! { struct Fails; resources { World } main { pass { bevy(fail) } } }
    gameloop! { struct Warns; resources { World } main { pass { bevy(fail_mildly) } } }

    #[test]
    fn a_message_lasts_until_the_end_of_the_next_frame() {
        let mut game = Pings::new();
        MessageRegistry::register_message::<Ping>(game.resource_mut());
        for _ in 0..5 {
            game.update(Duration::ZERO);
            assert_eq!(game.resource::<World>().resource::<Messages<Ping>>().len(), 1);
        }
    }

    #[test]
    #[should_panic(expected = "no basket")]
    fn an_error_panics_by_default() {
        Fails::new().update(Duration::ZERO);
    }

    #[test]
    fn an_error_of_a_lower_severity_does_not_panic() {
        Warns::new().update(Duration::ZERO);
    }

    #[test]
    fn an_error_goes_to_the_handler_of_the_world() {
        let mut game = Fails::new();
        game.resource_mut::<World>().insert_resource(FallbackErrorHandler(ignore));
        game.update(Duration::ZERO);
    }
}
