//! Running a loop from inside a system.

use std::cell::RefCell;
use std::rc::Rc;

use crate::message;
use helios::dynamic::{Condition, Loop, Phase};
use helios::prelude::*;

#[test]
fn a_system_cannot_borrow_the_loop_that_runs_it() {
    thread_local!(static GAME: RefCell<Game> = RefCell::new(Game::new()));
    fn update() {
        GAME.with_borrow_mut(|game| game.update(Duration::ZERO));
    }
    gameloop! {
        struct Game;
        main { pass { update } }
    }
    assert!(message(update).contains("already borrowed"));
    assert!(message(update).contains("poisoned"));
}

#[test]
fn a_loop_may_run_another_of_its_own_type() {
    struct Inner(Option<Box<Game>>);
    fn descend(inner: &mut Inner, total: &mut u32, mut commands: CommandWriter<u8>) {
        commands.push(1);
        if let Some(game) = &mut inner.0 {
            game.update(Duration::ZERO);
            *total += game.resource::<u32>();
        }
        commands.push(2);
    }
    gameloop! {
        struct Game;
        fn new(inner: Option<Game>);
        resources { u32, Inner = Inner(inner.map(Box::new)) }
        commands { u8[2] => |amount: u8, total: &mut u32| *total += u32::from(amount) }
        main { pass { descend } }
    }
    let mut game = Game::new(Some(Game::new(Some(Game::new(None)))));
    game.update(Duration::ZERO);
    assert_eq!(*game.resource::<u32>(), 9);
}

#[test]
fn a_system_may_lend_its_parameters_to_another_loop() {
    gameloop! {
        struct Inner;
        fn update(writer: &mut EventWriter<'_, u8>);
        main { pass { |writer: &mut EventWriter<u8>| writer.extend(0..3) } }
    }
    gameloop! {
        struct Outer;
        resources { Inner = Inner::new() }
        events { extern frame u8[1, grow] }
        main {
            pass { |inner: &mut Inner, mut writer: EventWriter<u8>| inner.update(Duration::ZERO, &mut writer) }
        }
    }
    let mut game = Outer::new();
    game.update(Duration::ZERO);
    assert_eq!(game.events::<u8>(), [0, 1, 2]);
}

#[test]
fn a_condition_is_not_entered_again_through_its_clone() {
    let other = Rc::new(RefCell::new(None::<Loop>));
    let (to_run, mut captured) = (Rc::clone(&other), vec![1]);
    let condition = Condition::new(move || {
        captured.extend([2; 64]);
        let borrowed = &captured[0];
        if let Some(mut game) = to_run.take() {
            game.update(Duration::ZERO);
        }
        *borrowed == 1
    });
    let build = || Loop::builder().phase(Phase::new("main").pass_if(condition.clone())).build();
    other.replace(Some(build().unwrap()));
    let mut game = build().unwrap();
    assert!(
        message(|| game.update(Duration::ZERO)).contains("runs a loop that evaluates it again")
    );
}
