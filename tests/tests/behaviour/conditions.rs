//! `if` on systems and passes, and the repeats that `ShouldRun` asks for.

use std::collections::VecDeque;

use helios::ShouldRun::{No, NoAndCheckAgain, Yes, YesAndCheckAgain};

use crate::support::*;

/// What the conditions will say, in the order in which they are asked.
#[derive(Default)]
struct Answers(VecDeque<ShouldRun>);

fn ask<const NAME: char>(answers: &mut Answers, log: &mut Log) -> ShouldRun {
    log.note(format_args!("{NAME}?"));
    answers.0.pop_front().expect("a condition was asked too often")
}

/// Runs a frame in which the conditions give these answers.
macro_rules! assert_answered {
    ($game:ident, $answers:expr, $expected:literal) => {
        $game.resource_mut::<Answers>().0.extend($answers);
        assert_frames!($game, [$expected]);
    };
}

#[test]
fn a_path_a_negation_or_a_closure_guards_a_system_or_a_pass() {
    twins! {
        resources { Score }
        main {
            pass { a if is_even_frame, b if !is_even_frame, |score: &mut Score| score.0 += 1 }
            pass if (|score: &Score| score.0 > 1) { c, d if (|score: &Score| score.0 == 3) }
            pass if !is_first_frame { a }
        }
    }
    on_both!(|game| assert_frames!(game, ["a", "b c a", "a c d a"]));
}

#[test]
fn nothing_is_evaluated_behind_a_filter_or_a_condition_that_says_no() {
    twins! {
        resources { Answers }
        main { pass(Mode::Running) if ask::<'p'> { a if ask::<'x'>, b } }
    }
    on_both!(|game| {
        assert_frames!(game, [""]);
        game.set_state(Mode::Running);
        assert_answered!(game, [No], "p?");
        assert_answered!(game, [Yes, No], "p? x? b");
    });
}

#[test]
fn conditions_are_evaluated_in_run_order_before_any_system() {
    twins! {
        resources { Answers }
        main { pass { a after b if ask::<'x'>, c, b if ask::<'y'> } }
    }
    on_both!(|game| {
        assert_answered!(game, [Yes, Yes], "y? x? c b a");
        assert_answered!(game, [No, Yes], "y? x? c a");
    });
}

#[test]
fn a_shared_condition_is_evaluated_once_a_pass_negated_or_not() {
    twins! {
        resources { Answers }
        pre { pass(Mode::Title) { a if ask::<'x'>, b if !ask::<'x'>, c if ask::<'x'> } }
        main { pass { d if ask::<'x'> } }
    }
    on_both!(|game| {
        assert_answered!(game, [Yes, No], "x? a c x?");
        game.set_state(Mode::Paused);
        assert_answered!(game, [Yes], "x? d");
        game.set_state(Mode::Title);
        assert_answered!(game, [No, No], "x? b x?");
    });
}

#[test]
fn equal_closures_are_separate_conditions() {
    twins! {
        resources { Answers }
        main {
            pass {
                a if (|answers: &mut Answers, log: &mut Log| ask::<'x'>(answers, log)),
                b if (|answers: &mut Answers, log: &mut Log| ask::<'x'>(answers, log)),
            }
        }
    }
    on_both!(|game| {
        assert_answered!(game, [No, Yes], "x? x? b");
    });
}

#[test]
fn only_what_a_condition_guards_runs_again() {
    twins! {
        resources { Answers }
        main { pass { a if ask::<'x'>, b, c if ask::<'y'>, d if is_first_frame } }
    }
    on_both!(|game| {
        let answers = [YesAndCheckAgain, NoAndCheckAgain, Yes, YesAndCheckAgain, No];
        assert_answered!(game, answers, "x? y? a b d x? y? a c y?");
        assert_answered!(game, [Yes, YesAndCheckAgain, Yes], "x? y? a b c y? c");
    });
}

#[test]
fn negation_swaps_yes_and_no_and_keeps_the_repeat() {
    twins! {
        resources { Answers }
        pre { pass { a if ask::<'x'>, b if !ask::<'x'> } }
        main { pass if !ask::<'p'> { c } }
    }
    on_both!(|game| {
        let answers =
            [YesAndCheckAgain, NoAndCheckAgain, Yes, NoAndCheckAgain, YesAndCheckAgain, No];
        assert_answered!(game, answers, "x? a x? b x? a p? c p? p? c");
    });
}

#[test]
fn the_systems_rounds_finish_before_the_pass_repeats_and_asks_anew() {
    twins! {
        resources { Answers }
        main { pass if ask::<'p'> { a if ask::<'x'>, b } }
    }
    on_both!(|game| {
        let answers = [YesAndCheckAgain, YesAndCheckAgain, Yes, NoAndCheckAgain, Yes, No];
        assert_answered!(game, answers, "p? x? a b x? a p? p? x? b");
    });
}

#[test]
fn a_repeated_reader_gets_each_event_in_its_first_run_only() {
    twins! {
        resources { Answers }
        events { pass Hit[4], phase Died[4], extern frame Key[4] }
        pre { pass { write::<Died> } }
        main {
            pass { write::<Hit> }
            commit
            pass if ask::<'p'> { read::<Hit>, read::<Died> if ask::<'x'>, read::<Key> }
        }
    }
    on_both!(|game| {
        game.send(Key(9)).unwrap();
        assert_answered!(
            game,
            [YesAndCheckAgain, No, Yes, YesAndCheckAgain, Yes],
            "p? x? Hit[2] Key[9] p? x? Hit[] Died[1] Key[] x? Died[]"
        );
        assert_answered!(game, [NoAndCheckAgain, Yes, Yes], "p? p? x? Hit[4] Died[3] Key[]");
    });
}

#[test]
fn a_repeated_condition_sees_each_event_once() {
    fn while_keys(log: &mut Log, keys: EventReader<Key>) -> ShouldRun {
        log.batch(&keys);
        if keys.is_empty() { No } else { YesAndCheckAgain }
    }
    twins! {
        events { extern frame Key[4] }
        main { pass if while_keys { a } pass { b if while_keys } }
    }
    on_both!(|game| {
        game.send(Key(1)).unwrap();
        assert_frames!(game, ["Key[1] a Key[] Key[1] b Key[]"]);
    });
}

/// Asks for as many rounds as the score says.
fn count_down(score: &mut Score) -> ShouldRun {
    score.0 -= 1;
    if score.0 == 0 { Yes } else { YesAndCheckAgain }
}

/// Tests the limit on rounds, in a phase that uses `count_down`.
macro_rules! rounds_are_limited {
    ($name:ident: $($phase:tt)+) => {
        #[test]
        fn $name() {
            twins! { resources { Score } $($phase)+ }
            on_both!(|game| {
                for rounds in [100_000, 1_000] {
                    game.resource_mut::<Score>().0 = rounds;
                    game.update(TICK);
                    assert_eq!(game.resource::<Score>().0, 0);
                }
                game.resource_mut::<Score>().0 = 100_010;
                panic_of(|| game.update(TICK)).assert_mentions(&["count_down"]);
            });
        }
    };
}

fn idle() {}

rounds_are_limited!(a_system_that_repeats_for_ever_panics: main { pass { idle if count_down } });
rounds_are_limited!(a_pass_that_repeats_for_ever_panics: main { pass if count_down { idle } });

#[test]
fn the_limit_on_rounds_spans_a_frames_fixed_steps() {
    twins! {
        resources { Score }
        main fixed(hz = 100) {
            pass { |score: &mut Score| score.0 = 60_000 }
            pass { idle if count_down }
        }
    }
    on_both!(|game| {
        game.update(TICK);
        panic_of(|| game.update(2 * TICK)).assert_mentions(&["count_down"]);
    });
}
