//! `shutdown`, `Transition`, and the end of a loop's life.

use std::cell::RefCell;
use std::fmt::Debug;

use helios::Transition;

use crate::support::*;

fn show<S: State + Debug>(log: &mut Log, transition: Transition<S>) {
    let name = |state: Option<S>| state.map_or_else(String::new, |state| format!("{state:?}"));
    log.note(format_args!("{}>{}", name(transition.from()), name(transition.to())));
}

/// Shuts the loop down and returns what that logged.
macro_rules! shut_down {
    ($game:ident) => {{
        $game.shutdown();
        $game.resource_mut::<Log>().take()
    }};
}

#[test]
fn a_hook_is_told_where_its_state_comes_from_and_goes_to() {
    twins! {
        exit(Mode::Title | Mode::Paused) { a, show::<Mode>, show_mode }
        enter(Mode::Title | Mode::Paused) { b, show::<Mode>, show_mode }
        shutdown {}
        main { pass(Mode::Paused) { |mut next: NextState<Mode>| next.reenter() } }
    }
    on_both!(|game| {
        assert_frames!(game, ["b >Title Title"]);
        game.set_state(Mode::Running);
        assert_frames!(game, ["a Title>Running Title"]);
        game.set_state(Mode::Paused);
        assert_frames!(game, ["b Running>Paused Paused"]);
        assert_frames!(game, ["a Paused>Paused Paused b Paused>Paused Paused"]);
        assert_eq!(shut_down!(game), "a Paused> Paused");
    });
}

#[test]
fn a_request_from_a_hook_does_not_change_the_transition() {
    twins! {
        exit(Mode::Title) { pause, show::<Mode> }
        enter(Mode::Running) { show::<Mode> }
        enter(Weather::Rain) { show::<Weather> }
        main {}
    }
    on_both!(|game| {
        game.set_state(Mode::Running);
        game.set_state(Weather::Rain);
        assert_frames!(game, ["Title>Running Title>Running Clear>Rain"]);
    });
}

#[test]
fn shutdown_runs_the_exit_hooks_a_flush_its_systems_and_a_flush() {
    twins! {
        events { immediate Sound[1] => [hear::<Sound>] }
        commands { extern Spawn[2] }
        managers { Janitor }
        exit(Mode::Title) { a, order::<Spawn> }
        exit(Mode::Running) { b }
        exit(Weather::Any) { c }
        shutdown { d, order::<Spawn> }
        shutdown { write::<Sound> }
        main {}
    }
    on_both!(|game| {
        frame!(game);
        game.submit(Spawn(70)).unwrap();
        game.set_state(Mode::Running);
        assert_eq!(shut_down!(game), "a c Spawn(70) Spawn(1) flush d Spawn(2) flush Sound(3)");
        assert_eq!(game.state::<Mode>(), Mode::Title);
    });
}

#[test]
fn it_runs_once_and_a_later_update_says_why_it_panics() {
    twins! { shutdown { a } main { pass { b } } }
    on_both!(|game| {
        game.start();
        assert_eq!([shut_down!(game), shut_down!(game)], ["a", ""]);
        panic_of(|| game.update(TICK)).assert_mentions(&["shut"]);
        assert_eq!(shut_down!(game), "");
    });
}

#[test]
fn a_loop_that_never_started_runs_nothing_and_stays_down() {
    twins! { startup { a } exit(Mode::Any) { b } shutdown { c } main {} }
    on_both!(|game| {
        assert_eq!(shut_down!(game), "");
        panic_of(|| game.update(TICK)).assert_mentions(&["shut"]);
    });
}

#[test]
fn a_poisoned_loop_runs_nothing() {
    twins! { exit(Mode::Any) { a } shutdown { b } main { pass { || assert_eq!(1, 2) } } }
    on_both!(|game| {
        panic_of(|| game.update(TICK));
        assert_eq!(shut_down!(game), "");
        panic_of(|| game.update(TICK)).assert_mentions(&["poisoned"]);
    });
}

#[test]
fn a_panic_in_shutdown_is_not_repeated() {
    twins! { shutdown { a, || assert_eq!(1, 2), b } main {} }
    on_both!(|game| {
        game.start();
        panic_of(|| game.shutdown());
        assert_eq!(shut_down!(game), "a");
    });
}

#[test]
fn it_takes_the_lent_values_and_returns_the_first_error_at_its_end() {
    fn fail<const CODE: u8>(saved: &mut Vec<u8>) -> Result<(), u8> {
        saved.push(CODE);
        Err(CODE)
    }
    twins! {
        fn update(saved: &mut Vec<u8>) -> Result<(), u8>;
        exit(Mode::Any) { fail::<1> }
        shutdown { fail::<2>, fail::<3> }
        main {}
    }
    on_both!(|game| {
        let mut saved = Vec::new();
        game.update(TICK, &mut saved).unwrap();
        assert_eq!([game.shutdown(&mut saved), game.shutdown(&mut saved)], [Err(1), Ok(())]);
        assert_eq!(saved, [1, 2, 3]);
    });
}

#[test]
#[deny(deprecated)]
fn what_it_pushes_is_not_checked_for_readers() {
    twins! {
        events { pass Hit[1], frame Died[1], stream Key[1] }
        shutdown { write::<Hit>, write::<Died>, write::<Key>, a }
        main { pass { write::<Hit> } commit pass { read::<Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Hit[1]"]);
        assert_eq!(shut_down!(game), "a");
    });
}

#[test]
fn a_loop_without_the_section_can_have_a_method_of_that_name() {
    gameloop! {
        struct Game;
        resources { Score = Score(7) }
        #[cfg(not(test))]
        shutdown { missing }
        main {}
    }
    impl Game {
        fn shutdown(&self) -> u32 {
            self.resource::<Score>().0
        }
    }
    assert_eq!(Game::new().shutdown(), 7);
}

#[test]
fn a_snapshot_from_before_a_shutdown_runs_again() {
    gameloop! {
        #[derive(Clone)]
        #[no_alloc]
        struct Game;
        resources { Log }
        shutdown { #[cfg(not(test))] missing, a }
        main { pass { b } }
    }
    let mut game = Game::new();
    game.start();
    let snapshot = game.clone();
    assert_eq!(shut_down!(game), "a");
    panic_of(|| game.clone().update(TICK)).assert_mentions(&["shut"]);
    game.clone_from(&snapshot);
    assert_frames!(game, ["b"]);
    assert_eq!(shut_down!(game), "a");
}

thread_local!(static DROPPED: RefCell<String> = const { RefCell::new(String::new()) });

#[derive(Default)]
struct Noisy<const NAME: char>;

impl<const NAME: char> Noisy<NAME> {
    fn update() {}
}

impl<const NAME: char> Drop for Noisy<NAME> {
    fn drop(&mut self) {
        DROPPED.with_borrow_mut(|dropped| dropped.push(NAME));
    }
}

#[test]
fn listed_resources_drop_as_written_and_implied_ones_last_and_no_system_runs() {
    twins! {
        events { extern frame Noisy<'e'>[1] }
        commands { extern Noisy<'f'>[1] => |_: Noisy<'f'>| () }
        resources { Noisy<'a'>, Noisy<'b'> }
        shutdown { || drop(Noisy::<'x'>) }
        main { pass { Noisy<'d'> } }
        resources { Noisy<'c'> }
    }
    on_both!(|game| {
        game.start();
        assert!(game.send(Noisy::<'e'>).is_ok() && game.submit(Noisy::<'f'>).is_ok());
        drop(game);
        assert_eq!(DROPPED.take(), "abcefd");
    });
}
