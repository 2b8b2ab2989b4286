//! Bugs that need an odd delta, or patience.

use helios::explore::proptest::prelude::*;
use helios::explore::{Explorer, Failure, Summary};
use helios::prelude::*;
use serde::{Deserialize, Serialize};

use super::Planted;

/// A stall makes more rain than its channel holds.
pub mod stall {
    use super::*;

    const INTERVAL: Duration = Duration::from_millis(50);

    #[derive(Serialize, Deserialize)]
    struct Raindrop;

    fn spawn_drops(
        time: &Time,
        due: &mut Duration,
        mut drops: EventWriter<Raindrop>,
        planted: &Planted,
    ) {
        *due += if planted.0 { time.delta() } else { time.delta().min(3 * INTERVAL) };
        while let Some(rest) = due.checked_sub(INTERVAL) {
            *due = rest;
            drops.push(Raindrop);
        }
    }

    fn fill(drops: EventReader<Raindrop>, level: &mut usize) {
        *level += drops.len();
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { Duration, usize, Planted = Planted(has_bug) }
        events { pass Raindrop[4] }
        main { pass { spawn_drops } commit pass { fill } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug)).runs(runs).run()
    }
}

/// In a long frame, a ball passes through a thin wall.
pub mod tunnel {
    use super::*;

    const WALL: std::ops::Range<f32> = 10.0..12.0;

    #[derive(Debug, Serialize, Deserialize)]
    struct Kick(u8);

    #[derive(Default, Serialize, Deserialize)]
    struct Ball {
        x: f32,
        speed: f32,
    }

    fn kick(kicks: EventReader<Kick>, ball: &mut Ball) {
        if let Some(Kick(speed)) = kicks.last() {
            *ball = Ball { x: 0.0, speed: f32::from(*speed) };
        }
    }

    fn fly(time: &Time, ball: &mut Ball, planted: &Planted) {
        ball.x += ball.speed * time.delta_secs();
        if WALL.contains(&ball.x) || ball.x > WALL.start && !planted.0 {
            *ball = Ball { x: WALL.start, speed: 0.0 };
        }
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { Ball, Planted = Planted(has_bug) }
        events { extern frame Kick[4] }
        main { pass { kick, fly } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug))
            .send((0..60_u8).prop_map(Kick))
            .invariant_system("the ball stays in", |ball: &Ball| ball.x <= WALL.start)
            .runs(runs)
            .run()
    }
}

/// A frame of no length is divided by.
pub mod zero_delta {
    use super::*;

    fn measure(time: &Time, rate: &mut f32, planted: &Planted) {
        if planted.0 || !time.delta().is_zero() {
            *rate = 1.0 / time.delta_secs();
        }
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { f32, Planted = Planted(has_bug) }
        main { pass { measure } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug))
            .invariant("the frame rate is finite", |game: &Game| game.resource::<f32>().is_finite())
            .runs(runs)
            .run()
    }
}

/// A charge overflows if its key is held for long enough.
pub mod held_key {
    use super::*;

    #[derive(Debug, Serialize, Deserialize)]
    struct Held(bool);

    fn charge(held: &Held, power: &mut u8, planted: &Planted) {
        let capped = (!planted.0).then_some(u8::MAX);
        *power = if held.0 { power.checked_add(10).or(capped).expect("overcharged") } else { 0 };
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        fn update(#[record] held: &Held);
        resources { u8, Planted = Planted(has_bug) }
        main { pass { charge } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug)).record(any::<bool>().prop_map(Held)).runs(runs).run()
    }
}
