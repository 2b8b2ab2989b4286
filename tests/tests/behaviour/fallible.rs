//! Loops whose `new` or `update` returns a `Result`.

use std::num::ParseIntError;

use crate::support::*;

#[derive(Debug, PartialEq)]
struct Fault(char);

impl From<char> for Fault {
    fn from(name: char) -> Self {
        Self(name)
    }
}

fn fail<const NAME: char>(log: &mut Log) -> Result<(), char> {
    log.note(NAME);
    Err(NAME)
}

#[test]
fn initialisers_may_fail() {
    twins! {
        fn new(text: &str) -> Result<Self, ParseIntError>;
        resources { Score = Score(text.parse()?) }
        main {}
    }
    on_both!({
        assert_eq!(Loop::new("12").unwrap().resource::<Score>(), &Score(12));
        assert_eq!(Loop::new("twelve").err(), "twelve".parse::<u32>().err());
    });
}

#[test]
fn a_frame_runs_to_its_end_and_returns_its_first_error() {
    twins! {
        fn update() -> Result<(), Fault>;
        commands { Spawn[1] }
        pre { pass if is_first_frame { fail::<'y'> after fail::<'x'>, fail::<'x'> } }
        main { pass { order::<Spawn>, || Ok::<(), Fault>(()), a } }
    }
    on_both!(|game| {
        assert_eq!(game.update(TICK), Err(Fault('x')));
        assert_eq!(game.update(TICK), Ok(()));
        assert_eq!(game.resource_mut::<Log>().take(), "x y a Spawn(1) a Spawn(2)");
    });
}

#[test]
fn the_result_may_be_an_alias() {
    fn parse(text: &str) -> Result<(), ParseIntError> {
        text.parse::<u8>().map(drop)
    }
    type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
    twins! {
        fn new() -> Outcome<Self>;
        fn update(text: &str) -> Outcome;
        main { pass { parse } }
    }
    on_both!({
        let mut game = Loop::new().unwrap();
        game.update(TICK, "1").unwrap();
        assert!(game.update(TICK, "one").unwrap_err().is::<ParseIntError>());
    });
}

#[test]
fn the_result_of_new_may_name_the_loop_even_with_a_twin() {
    twins! {
        fn new(text: &str) -> Result<Game, ParseIntError>;
        resources { Score = Score(text.parse()?) }
    }
    on_both!({
        assert_eq!(Loop::new("7").unwrap().resource::<Score>().0, 7);
        assert!(Loop::new("seven").is_err());
    });
}

#[test]
fn handlers_managers_listeners_and_hooks_may_fail() {
    fn check<const NAME: char>(culprits: &str) -> Result<(), char> {
        if culprits.contains(NAME) { Err(NAME) } else { Ok(()) }
    }
    twins! {
        fn update(culprits: &str) -> Result<(), Fault>;
        events { immediate Sound[1] => [|_: &Sound, culprits: &str| check::<'l'>(culprits)] }
        commands { Spawn[1] => |_: Spawn, culprits: &str| check::<'h'>(culprits) }
        managers { check::<'m'> }
        exit(Mode::Any) { check::<'e'> }
        main {
            pass { order::<Spawn>, write::<Sound>, |mut next: NextState<Mode>| next.reenter() }
            commit(Structural | ApplyStates)
        }
    }
    on_both!(|game| {
        assert_eq!(game.start(""), Ok(()));
        for (culprits, first) in [("elmh", 'h'), ("elm", 'm'), ("el", 'l'), ("e", 'e')] {
            assert_eq!(game.update(TICK, culprits), Err(Fault(first)));
        }
        assert_eq!(game.update(TICK, ""), Ok(()));
    });
}

#[test]
fn a_parallel_pass_returns_the_first_error_in_serial_order() {
    // The last system conflicts with nothing, so it may run before the one that fails first.
    twins! {
        fn update() -> Result<(), Fault>;
        main { parallel pass { a, fail::<'x'>, || Err::<(), _>('y') } }
    }
    on_both!(|game| {
        for _ in 0..50 {
            assert_eq!(game.update(TICK), Err(Fault('x')));
        }
    });
}

#[test]
fn an_error_in_start_up_returns_at_once_and_poisons_the_loop() {
    twins! {
        fn update() -> Result<(), Fault>;
        managers { Janitor }
        startup { a, fail::<'x'>, b }
        main { pass { c } }
    }
    on_both!(|game| {
        assert_eq!(game.update(TICK), Err(Fault('x')));
        panic_of(|| drop(game.update(TICK))).assert_mentions(&["poisoned"]);
        assert_eq!(game.resource_mut::<Log>().take(), "a x");
    });
}

#[test]
fn an_error_in_start_ups_flush_returns_at_once_too() {
    twins! {
        fn update() -> Result<(), Fault>;
        commands { Spawn[2] => |_: Spawn, log: &mut Log| fail::<'x'>(log) }
        managers { Janitor }
        startup { order::<Spawn>, order::<Spawn> }
        enter(Mode::Title) { b }
        main { pass { c } }
    }
    on_both!(|game| {
        assert_eq!(game.start(), Err(Fault('x')));
        panic_of(|| drop(game.update(TICK))).assert_mentions(&["poisoned"]);
        assert_eq!(game.resource_mut::<Log>().take(), "x");
    });
}
