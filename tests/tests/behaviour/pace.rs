//! `Pace`, the clock of one fixed phase, and `step =`.

#![expect(clippy::float_cmp, reason = "the fractions are exact")]

use helios::Pace;

use crate::support::*;

fn show_time(log: &mut Log, time: &Time) {
    log.note(format_args!("{}@{}", time.delta().as_millis(), time.elapsed().as_millis()));
}

twins! {
    states { Mode = Mode::Running }
    main(Mode::Running) fixed(hz = 100, max_steps = 3, pace = Sim) { pass { show_time } }
}

macro_rules! pace {
    ($game:ident) => {
        $game.resource_mut::<Pace<Sim>>()
    };
}

#[test]
fn a_new_pace_keeps_real_time() {
    on_both!(|game| {
        let pace = pace!(game);
        assert_eq!((pace.is_paused(), pace.speed(), pace.step()), (false, 1.0, TICK));
        assert_eq!((pace.alpha(), pace.dropped(), pace.steps()), (0.0, ms(0), 0));
        assert_frames!(game, [25 => "10@10 10@20", 50 => "10@30 10@40 10@50"]);
        let pace = pace!(game);
        assert_eq!((pace.alpha(), pace.dropped(), pace.steps()), (0.5, ms(20), 5));
    });
}

#[test]
fn a_pause_stops_the_clock_and_keeps_the_fraction() {
    on_both!(|game| {
        assert_frames!(game, [15 => "10@10"]);
        pace!(game).pause();
        assert_frames!(game, [900 => "", 3 => ""]);
        let pace = pace!(game);
        assert_eq!((pace.is_paused(), pace.alpha(), pace.dropped()), (true, 0.5, ms(0)));
        pace.resume();
        assert_frames!(game, [4 => "", 1 => "10@20"]);
    });
}

#[test]
fn a_pause_from_inside_makes_the_current_step_the_last() {
    fn stop_at_two(pace: &mut Pace<Sim>, time: &Time) {
        if time.elapsed() == ms(20) {
            pace.pause();
        }
    }
    twins! { main fixed(hz = 100, pace = Sim) { pass { stop_at_two } pass { show_time } } }
    on_both!(|game| {
        assert_frames!(game, [55 => "10@10 10@20", 55 => ""]);
        assert_eq!((pace!(game).alpha(), pace!(game).steps()), (0.5, 2));
        pace!(game).resume();
        assert_frames!(game, [5 => "10@30"]);
    });
}

#[test]
fn single_steps_add_up_and_a_turn_takes_at_most_max_steps() {
    on_both!(|game| {
        assert_frames!(game, [5 => ""]);
        pace!(game).pause();
        pace!(game).single_step();
        assert_frames!(game, [0 => "10@10", 900 => ""]);
        (0..4).for_each(|_| pace!(game).single_step());
        assert_frames!(game, ["10@20 10@30 10@40", "10@50", ""]);
        let pace = pace!(game);
        assert_eq!((pace.is_paused(), pace.alpha(), pace.dropped()), (true, 0.5, ms(0)));
    });
}

#[test]
fn single_steps_wait_for_the_filter() {
    on_both!(|game| {
        pace!(game).pause();
        pace!(game).single_step();
        game.set_state(Mode::Paused);
        assert_frames!(game, ["", ""]);
        game.set_state(Mode::Running);
        assert_frames!(game, ["10@10", ""]);
    });
}

#[test]
fn a_single_step_that_is_asked_for_inside_waits_for_the_next_turn() {
    fn crawl(pace: &mut Pace<Sim>) {
        pace.pause();
        pace.single_step();
    }
    twins! { main fixed(hz = 100, pace = Sim) { pass { crawl, a } } }
    on_both!(|game| assert_frames!(game, [50 => "a", 50 => "a", 0 => "a"]));
}

#[test]
fn single_steps_need_a_pause_and_end_with_it() {
    on_both!(|game| {
        pace!(game).single_step();
        pace!(game).pause();
        assert_frames!(game, [""]);
        pace!(game).single_step();
        pace!(game).resume();
        pace!(game).pause();
        assert_frames!(game, [""]);
    });
}

#[test]
fn speed_scales_the_time_that_the_phase_is_given_and_not_its_step() {
    on_both!(|game| {
        pace!(game).set_speed(0.25);
        assert_frames!(game, [20 => "", 20 => "10@10"]);
        pace!(game).set_speed(2.0);
        assert_frames!(game, [10 => "10@20 10@30"]);
        assert_eq!((pace!(game).speed(), game.time().elapsed()), (2.0, ms(50)));
    });
}

#[test]
fn a_speed_must_be_finite_and_above_zero() {
    for speed in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut game = Game::new();
        let panic = panic_of(|| pace!(game).set_speed(speed));
        panic.assert_mentions(&["speed"]);
        assert_eq!((panic.place.unwrap().0.as_str(), pace!(game).speed()), (file!(), 1.0));
    }
}

#[test]
fn extreme_speeds_and_deltas_overflow_nothing() {
    on_both!(|game| {
        pace!(game).set_speed(f32::MAX);
        (0..3).for_each(|_| game.update(Duration::MAX));
        assert_eq!((pace!(game).steps(), pace!(game).dropped()), (9 * 64, Duration::MAX));
        pace!(game).set_speed(f32::MIN_POSITIVE);
        game.update(TICK);
        assert_eq!(pace!(game).steps(), 9 * 64);
    });
}

#[test]
fn a_new_step_keeps_the_fraction_and_the_elapsed_time() {
    on_both!(|game| {
        assert_frames!(game, [15 => "10@10"]);
        pace!(game).set_hz(25);
        assert_eq!(pace!(game).alpha(), 0.5);
        assert_frames!(game, [0 => ""]);
        assert_eq!(pace!(game).alpha(), 0.5);
        assert_frames!(game, [19 => "", 1 => "40@50"]);
        pace!(game).set_step(Duration::from_secs(10));
        assert_frames!(game, [9_999 => "", 1 => "10000@10050"]);
    });
}

#[test]
fn a_step_that_is_set_inside_begins_with_the_next_turn() {
    twins! {
        main fixed(hz = 100, pace = Sim) {
            pass { |pace: &mut Pace<Sim>| pace.set_hz(200), show_time }
        }
    }
    on_both!(|game| assert_frames!(game, [20 => "10@10 10@20", 10 => "5@25 5@30"]));
}

#[test]
fn a_step_is_from_a_nanosecond_to_what_63_bits_hold() {
    let longest = Duration::from_nanos(u64::MAX / 2);
    let mut game = Game::new();
    panic_of(|| pace!(game).set_hz(0)).assert_mentions(&["hz"]);
    panic_of(|| pace!(game).set_hz(1_000_000_001)).assert_mentions(&["hz"]);
    panic_of(|| pace!(game).set_step(Duration::ZERO)).assert_mentions(&["step"]);
    panic_of(|| pace!(game).set_step(longest + Duration::from_nanos(1))).assert_mentions(&["step"]);
    for (step, steps) in [(longest, 2), (Duration::from_nanos(1), 4)] {
        pace!(game).set_step(step);
        game.update(step * 2);
        assert_eq!(pace!(game).steps(), steps);
    }
}

#[test]
fn each_pace_has_its_own_figures_and_other_phases_keep_real_time() {
    struct Sky;
    twins! {
        pre fixed(hz = 100, max_steps = 1, pace = Sim) { pass { a } }
        main fixed(step = ms(40), pace = Sky) { pass { b } }
        phase network fixed(hz = 20) { pass { c } }
        post { pass { show_time } }
    }
    on_both!(|game| {
        assert_frames!(game, [50 => "a b c 50@50"]);
        let (sim, sky) = (game.resource::<Pace<Sim>>(), game.resource::<Pace<Sky>>());
        assert_eq!([sim.alpha(), sky.alpha()], [0.0, 0.25]);
        assert_eq!([sim.dropped(), sky.dropped()], [ms(40), ms(0)]);
        pace!(game).pause();
        assert_frames!(game, [50 => "b c 50@100"]);
    });
}

#[test]
fn a_pace_is_an_ordinary_resource() {
    twins! {
        commands { extern Spawn[1] => |_: Spawn, pace: &mut Pace<Sim>| pace.pause() }
        startup { |pace: &mut Pace<Sim>| pace.set_speed(2.0) }
        pre { parallel pass { |pace: &Pace<Sim>, log: &mut Log| log.note(pace.steps()), || () } }
        main fixed(hz = 100, pace = Sim) { pass { a } }
    }
    on_both!(|game| {
        assert_frames!(game, ["0 a a"]);
        game.submit(Spawn(0)).unwrap();
        assert_frames!(game, ["2"]);
        assert!(game.run(|pace: &Pace<Sim>| pace.is_paused()));
    });
}

#[test]
fn a_step_can_be_any_duration_and_can_use_the_arguments_of_new() {
    twins! {
        fn new(seconds: u64);
        main fixed(step = Duration::from_secs(seconds), max_steps = 2) { pass { show_time } }
    }
    on_both!({
        let mut game = Loop::new(10);
        assert_frames!(game, [9_999 => "", 25_001 => "10000@10000 10000@20000"]);
        assert_eq!((game.time().alpha(), game.time().dropped()), (0.5, ms(10_000)));
        panic_of(|| _ = Loop::new(0)).assert_mentions(&["`main`", "step"]);
    });
}

#[test]
fn a_disabled_phase_declares_no_pace() {
    twins! {
        #[cfg(not(test))]
        main fixed(hz = 1, pace = Sim) { pass { b } }
        #[cfg(test)]
        main fixed(hz = 100, pace = Sim) { pass { a } }
    }
    on_both!(|game| assert_frames!(game, ["a"]));
}
