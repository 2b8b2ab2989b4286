use helios::prelude::*;
use helios::spawn::{PlanConfirmed, Pool, ScheduledPlan, Scheduler, SpawnManager};

use crate::field::{A, FRAME, Field, Level, Mob, Play, Spawner, every, rule};

fn every_third_frame() -> Spawner {
    Spawner::new(0, [Scheduler::all([rule(A, every(3), 2)])])
}

#[test]
fn a_pause_after_a_plan_credits_it_once_and_the_rule_does_not_fire_early() {
    let mut field = Field::new(99, every_third_frame());
    assert_eq!(field.plans_in(3), [(3, A, 2)]);

    field.set_state(Play::Paused);
    for _ in 0..100 {
        field.update(FRAME);
    }
    assert_eq!((field.status(A).successes, field.mobs().len()), (0, 2));

    field.set_state(Play::Running);
    for expected_mobs in [2, 2, 4] {
        field.update(FRAME);
        assert_eq!((field.status(A).successes, field.status(A).spawned), (1, 2));
        assert_eq!(field.mobs().len(), expected_mobs);
    }
}

#[test]
fn in_a_fixed_phase_neither_pauses_nor_the_frame_rate_change_what_spawns() {
    gameloop! {
        resources { Level, Pool<Mob> = Pool::new(999) }
        states { Play = Play::Running }
        events { frame PlanConfirmed<Mob>[1, hold] }
        commands { ScheduledPlan<Mob>[1] => SpawnManager::<Mob>::plan }
        managers { SpawnManager<Mob> = SpawnManager::new(1) }
        main(Play::Running) fixed(hz = 100) { pass { Spawner = every_third_frame() } }
    }
    let play = |frames: u32, paused_frames: u32| {
        let mut game = GameLoop::new();
        for _ in 0..frames {
            game.set_state(Play::Running);
            game.update(Duration::from_secs(3) / frames);
            game.set_state(Play::Paused);
            (0..paused_frames).for_each(|_| game.update(FRAME));
        }
        game.resource::<Pool<Mob>>().values().to_vec()
    };

    let steady = play(300, 0);
    assert_eq!(steady.len(), 200);
    for (frames, paused_frames) in [(40, 0), (3000, 0), (300, 5), (40, 5), (3000, 2)] {
        assert_eq!(play(frames, paused_frames), steady, "{frames} frames, {paused_frames} paused");
    }
}

#[test]
#[should_panic(expected = "declare `frame PlanConfirmed<spawn::field::Mob>[N, hold]`")]
fn a_confirmation_lost_for_want_of_hold_is_reported() {
    gameloop! {
        resources { Level, Pool<Mob> = Pool::new(9) }
        states { Play = Play::Running }
        events { frame PlanConfirmed<Mob>[1] }
        commands { ScheduledPlan<Mob>[1] => SpawnManager::<Mob>::plan }
        managers { SpawnManager<Mob> = SpawnManager::new(1) }
        main { pass(Play::Running) { Spawner = every_third_frame() } }
    }
    let mut game = GameLoop::new();
    for state in [Play::Running, Play::Paused, Play::Running] {
        game.set_state(state);
        (0..3).for_each(|_| game.update(FRAME));
    }
}
