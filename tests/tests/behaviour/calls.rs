//! Calls of a `const fn` as entries and conditions, and `helios::conditions`.

use helios::conditions::{every, in_state, on_event};
use helios::{Local, Pace};

use crate::support::*;

const fn count_by(step: u32) -> impl Fn(Local<u32>, &mut Log) + Copy {
    move |mut sum, log| {
        *sum += step;
        log.note(*sum);
    }
}

const fn in_frame(number: u64) -> impl Fn(&Time, &mut Log) -> bool + Copy {
    move |time, log| {
        log.note('?');
        time.frame() == number
    }
}

#[test]
fn each_written_call_is_a_system_of_its_own() {
    const TEN: u32 = 10;
    twins! {
        main {
            pass { count_by(1), count_by(1) if is_even_frame, count_by(2 * TEN) }
            pass { a if in_frame(1), b if in_frame(1) }
        }
    }
    on_both!(|game| assert_frames!(game, ["1 1 20 ? ?", "2 40 ? ? a b"]));
}

#[test]
fn a_call_stands_wherever_a_system_does_and_its_path_is_its_label() {
    const fn receive<T>(word: &'static str) -> impl Fn(T, &mut Log) + Copy {
        move |_, log| log.note(word)
    }
    const fn hear<E>(word: &'static str) -> impl Fn(&E, &mut Log) + Copy {
        move |_, log| log.note(word)
    }
    twins! {
        events { immediate Sound[1] => [hear::<Sound>("heard")] }
        commands { Spawn[1] => receive::<Spawn>("handled") }
        startup { count_by(7) }
        main { parallel pass { a after count_by, count_by(1), order::<Spawn>, write::<Sound> } }
    }
    on_both!(|game| assert_frames!(game, ["7 1 a handled heard"]));
    assert!(Game::PLAN.to_string().contains("count_by(7)"));
}

#[test]
fn a_call_may_be_of_an_associated_function_and_may_fail() {
    struct Limit;
    impl Limit {
        const fn of(most: u64) -> impl Fn(&Time) -> Result<(), u64> + Copy {
            move |time| if time.frame() < most { Ok(()) } else { Err(most) }
        }
    }
    twins! {
        fn update() -> Result<(), u64>;
        main { pass { Limit::of(1) } }
    }
    on_both!(|game| assert_eq!([game.update(TICK), game.update(TICK)], [Ok(()), Err(1)]));
}

#[test]
fn every_keeps_the_remainder_but_makes_up_no_missed_beat() {
    twins! { main { pass { a if every(ms(100)) } } }
    on_both!(|game| assert_frames!(game, [
        99 => "", 1 => "a", 0 => "", 130 => "a", 69 => "", 1 => "a", 1050 => "a", 0 => "", 49 => "", 1 => "a",
    ]));
}

#[test]
fn every_counts_only_the_deltas_that_it_sees() {
    twins! {
        pre { pass { a if is_even_frame && every(ms(20)) } }
        main fixed(hz = 100, pace = Sim) { pass { b if every(ms(30)) } }
    }
    on_both!(|game| {
        assert_frames!(game, [10 => "", 60 => "b b", 10 => "a"]);
        game.resource_mut::<Pace<Sim>>().pause();
        assert_frames!(game, [500 => ""]);
        game.resource_mut::<Pace<Sim>>().resume();
        assert_frames!(game, [10 => "b"]);
    });
}

#[test]
fn every_counts_a_delta_once_in_a_pass_that_repeats() {
    fn thrice(mut rounds: Local<u32>) -> ShouldRun {
        *rounds += 1;
        if rounds.is_multiple_of(3) { ShouldRun::Yes } else { ShouldRun::YesAndCheckAgain }
    }
    twins! { main { pass if thrice { a if every(ms(20)) } } }
    on_both!(|game| assert_frames!(game, ["", "a", "", "a"]));
}

#[test]
fn every_takes_any_interval_and_is_reset_like_any_local() {
    twins! {
        main { pass { a if every(Duration::ZERO), b if every(Duration::MAX), #[reset(Mode::Running)] c if every(ms(20)) } }
    }
    on_both!(|game| {
        assert_frames!(game, [0 => "a", 10 => "a"]);
        game.set_state(Mode::Running);
        assert_frames!(game, ["a", "a c"]);
    });
}

#[test]
fn in_state_tests_the_current_state() {
    twins! {
        states { Mode, Weather }
        main { pass { a if in_state(Mode::Running) || in_state(Weather::Rain), b if !in_state(Mode::Title) } }
    }
    on_both!(|game| {
        assert_frames!(game, [""]);
        game.set_state(Weather::Rain);
        assert_frames!(game, ["a"]);
        game.set_state(Mode::Paused);
        assert_frames!(game, ["a b"]);
    });
}

#[test]
fn on_event_takes_nothing_from_the_system_that_it_guards() {
    twins! {
        events { extern frame Key[4], extern stream Hit[4] }
        main { pass { read::<Key> if on_event::<Key>, read::<Hit> if on_event::<Hit> } }
    }
    on_both!(|game| {
        game.send(Key(1)).unwrap();
        assert_frames!(game, ["Key[1]"]);
        game.send(Hit(2)).unwrap();
        assert_frames!(game, ["Hit[2]", ""]);
    });
}
