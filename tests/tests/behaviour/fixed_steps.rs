//! The clock of a fixed phase.

use crate::support::*;

fn count(score: &mut Score) {
    score.0 += 1;
}

fn show_time(log: &mut Log, time: &Time) {
    log.note(format_args!("{:?}/{:?}#{}", time.delta(), time.elapsed(), time.frame()));
}

fn show_alpha(log: &mut Log, time: &Time) {
    log.note(format_args!("{:.2}", time.alpha()));
}

#[test]
fn a_step_runs_for_each_whole_steps_worth() {
    twins! { main fixed(hz = 100) { pass { a } } }
    on_both!(|game| {
        assert_frames!(game, [0 => "", 9 => "", 1 => "a", 25 => "a a", 4 => "", 11 => "a a"]);
    });
}

#[test]
fn a_delta_of_one_step_always_runs_one_step() {
    twins! {
        resources { Score }
        main fixed(hz = 60) { pass { count } }
    }
    on_both!(|game| {
        for frames in 1..=10_000 {
            game.update(Duration::from_secs(1) / 60);
            assert_eq!(game.resource::<Score>().0, frames);
        }
    });
}

#[test]
fn deltas_add_up_as_whole_nanoseconds() {
    twins! { main fixed(hz = 3) { pass { a } } }
    on_both!(|game| {
        assert_eq!(frame!(game, Duration::from_nanos(333_333_332)), "");
        assert_eq!(frame!(game, Duration::from_nanos(1)), "a");
    });
}

#[test]
fn the_rate_may_come_from_new_and_eight_steps_are_the_default_limit() {
    twins! {
        fn new(rate: u32);
        main fixed(hz = rate * 2) { pass { a } }
    }
    on_both!({
        let mut game = Loop::new(25);
        assert_frames!(game, [40 => "a a", 205 => "a a a a a a a a", 15 => "a"]);
        assert_eq!(game.time().dropped(), ms(40));
    });
}

#[test]
fn a_rate_without_a_step_is_refused_by_new() {
    twins! {
        fn new(rate: u32);
        main fixed(hz = rate) { pass { a } }
    }
    on_both!({
        for rate in [0, u32::MAX] {
            panic_of(|| drop(Loop::new(rate))).assert_mentions(&["hz"]);
        }
    });
}

#[test]
fn a_stall_runs_the_limit_and_gives_up_the_rest() {
    const LIMIT: u32 = 5;
    twins! {
        main fixed(hz = 60, max_steps = LIMIT) { pass { a } }
        phase render { pass { b } }
    }
    let step = Duration::from_secs(1) / 60;
    on_both!(|game| {
        assert_frames!(game, [10_000 => "a a a a a b"]);
        assert_eq!(game.time().dropped(), step * 595);
        for _ in 0..2 {
            assert_eq!(frame!(game, Duration::MAX), "a a a a a b");
        }
        assert_eq!((game.time().elapsed(), game.time().dropped()), (Duration::MAX, Duration::MAX));
        assert_frames!(game, [0 => "b"]);
        assert_eq!(frame!(game, step), "a b");
    });
}

#[test]
fn inside_a_step_time_is_the_steps_own() {
    twins! {
        pre fixed(hz = 100, max_steps = 2) { pass { show_time } }
        main fixed(hz = 40) { pass { show_time } }
        post { pass { show_time } }
    }
    on_both!(|game| {
        assert_frames!(game, [35 => "10ms/10ms#0 10ms/20ms#0 25ms/25ms#0 35ms/35ms#0"]);
        assert_frames!(game, [5 => "10ms/30ms#1 5ms/40ms#1"]);
        assert_eq!(game.time().delta(), ms(5));
    });
}

#[test]
fn a_steps_handlers_and_hooks_see_the_steps_time() {
    twins! {
        commands { Spawn[1] => |_: Spawn, log: &mut Log, time: &Time| show_time(log, time) }
        enter(Mode::Running) { show_time }
        main fixed(hz = 100) { pass { order::<Spawn>, play } }
    }
    on_both!(|game| assert_frames!(game, [15 => "10ms/10ms#0 10ms/10ms#0"]));
}

#[test]
fn alpha_is_what_a_fixed_main_phase_left_over() {
    twins! {
        pre fixed(hz = 100, max_steps = 2) {}
        phase between { pass { show_alpha } }
        main fixed(hz = 50) {}
        post { pass { show_alpha } }
    }
    on_both!(|game| {
        assert_frames!(game, [4 => "0.00 0.20", 6 => "0.20 0.50", 1005 => "0.50 0.75"]);
        assert!((game.time().alpha() - 0.75).abs() < 1e-6);
    });
}

#[test]
fn alpha_is_that_of_the_first_fixed_phase_where_main_is_not_fixed() {
    twins! {
        phase physics fixed(hz = 100) {}
        phase autosave fixed(hz = 1) {}
        main { pass { show_alpha } }
    }
    on_both!(|game| assert_frames!(game, [4 => "0.40", 11 => "0.50"]));
}

#[test]
fn alpha_stays_below_one_a_nanosecond_before_a_step() {
    twins! { main fixed(hz = 1) {} }
    on_both!(|game| {
        game.update(Duration::from_nanos(999_999_999));
        assert!((0.99..1.0).contains(&game.time().alpha()));
    });
}

#[test]
fn a_step_ends_with_a_flush_and_then_a_state_application() {
    twins! {
        commands { Spawn[1] }
        enter(Mode::Running) { b, order::<Spawn> }
        main fixed(hz = 100) { pass { show_mode, play, order::<Spawn> } }
    }
    on_both!(|game| assert_frames!(game, [20 => "Title Spawn(1) b Spawn(2) Running Spawn(3)"]));
}

#[test]
fn a_fixed_phase_flushes_once_a_step_and_no_more() {
    twins! {
        managers { Janitor }
        main fixed(hz = 100) { pass { a } }
    }
    on_both!(|game| assert_frames!(game, [0 => "flush flush", 20 => "a flush a flush", 0 => ""]));
}

#[test]
fn the_clock_stands_still_while_the_phases_filter_fails() {
    twins! {
        states { Mode = Mode::Running }
        main(Mode::Running) fixed(hz = 100) { pass { show_time } }
        post { pass { show_alpha } }
    }
    on_both!(|game| {
        assert_frames!(game, [7 => "0.70"]);
        game.set_state(Mode::Paused);
        assert_frames!(game, [1001 => "0.70"]);
        game.set_state(Mode::Running);
        assert_frames!(game, [2 => "0.90", 1 => "10ms/10ms#3 0.00"]);
        assert_eq!(game.time().dropped(), Duration::ZERO);
    });
}

#[test]
fn the_clock_runs_on_behind_a_passs_filter() {
    twins! { main fixed(hz = 100) { pass(Mode::Running) { show_time } } }
    on_both!(|game| {
        assert_frames!(game, [25 => ""]);
        game.set_state(Mode::Running);
        assert_frames!(game, [5 => "10ms/30ms#1"]);
    });
}

#[test]
fn leaving_the_filter_forgets_the_steps_still_due_and_keeps_the_fraction() {
    twins! {
        states { Mode = Mode::Running }
        main(Mode::Running) fixed(hz = 100) { pass { a, pause if is_first_frame } }
    }
    on_both!(|game| {
        assert_frames!(game, [36 => "a"]);
        assert_eq!(game.time().dropped(), Duration::ZERO);
        game.set_state(Mode::Running);
        assert_frames!(game, [3 => "", 1 => "a"]);
    });
}

#[test]
fn a_simulation_gives_the_same_result_at_any_frame_rate() {
    fn is_seventh_step(score: &Score) -> bool {
        score.0.is_multiple_of(7)
    }
    fn show_clock(log: &mut Log, time: &Time) {
        log.note(time.elapsed().as_nanos());
    }
    twins! {
        resources { Score }
        events { pass Hit[2], frame Died[2], frame Key[16, hold] }
        commands { Damage[2] => announce::<Damage, Died>, Spawn[2] }
        enter(Mode::Paused) { order::<Spawn> }
        main fixed(hz = 60) {
            pass(Mode::Paused) { play }
            pass { count, show_clock, read::<Died>, write::<Hit>, write::<Key> }
            commit
            pass(!Mode::Paused) { read::<Hit>, order::<Damage> }
            pass if is_seventh_step { read::<Key>, pause }
        }
    }
    let second = Duration::from_secs(1);
    let jitter = [ms(1), ms(47), ms(0), ms(16), ms(3), ms(110), ms(22)];
    let mut logs = Vec::new();
    for deltas in [&[second / 30][..], &[second / 60], &[second / 144], &jitter] {
        on_both!(|game| {
            let mut left = second / 60 * 600;
            for &delta in deltas.iter().cycle() {
                game.update(delta.min(left));
                left = left.saturating_sub(delta);
                if left.is_zero() {
                    break;
                }
            }
            assert_eq!(game.resource::<Score>().0, 600);
            logs.push(game.resource_mut::<Log>().take());
        });
    }
    assert!(logs.iter().all(|log| *log == logs[0]));
}
