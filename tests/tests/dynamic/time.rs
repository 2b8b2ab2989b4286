//! Paces, transitions and shutdown in the builder, and through edits.

use helios::dynamic::{ErrorKind, Event, Loop, Phase};
use helios::prelude::*;
use helios::{Pace, Transition};
use helios_tests::panics::panic_of;

use crate::support::*;

struct Sim;

fn paced(name: &'static str) -> Phase {
    Phase::new(name).fixed_step(STEP, 4).pace::<Sim>()
}

fn pace(game: &mut Loop) -> &mut Pace<Sim> {
    game.resource_mut().unwrap()
}

#[test]
fn an_edit_can_add_a_phase_with_a_pace_for_others_to_use() {
    let mut game = logging().phase(Phase::new("pre").system(say("a"))).build().unwrap();
    assert_eq!(game.frame(), "a");
    game.add_phase_after("pre", paced("main").system(say("b"))).unwrap();
    assert_eq!(game.frame(), "a b");
    game.add_system_after("a", |pace: &mut Pace<Sim>| pace.set_speed(2.0)).unwrap();
    assert_eq!((game.frame().as_str(), pace(&mut game).steps()), ("a b b", 3));
}

#[test]
fn a_refused_edit_declares_no_pace() {
    let mut game = logging().phase(Phase::new("pre").system(say("a"))).build().unwrap();
    let broken = game.add_phase_after("pre", paced("main").system(collide));
    assert_refused(broken, ErrorKind::Undeclared, "`Hit`");
    assert!(game.resource::<Pace<Sim>>().is_none());
    game.add_phase_after("pre", paced("main").system(say("b"))).unwrap();
    assert_eq!(game.frame(), "a b");
}

#[test]
fn a_paused_phase_keeps_its_clock_and_its_own_events_through_an_edit() {
    for event in [Event::<Hit>::frame(1), Event::stream(1)] {
        let phase = paced("main").system(read("a")).system(collide);
        let mut game = logging().event(event).phase(phase).build().unwrap();
        game.frame_of(STEP * 3 / 2);
        pace(&mut game).pause();
        game.frame();
        game.add_phase_before("main", Phase::new("pre").system(say("b"))).unwrap();
        assert_eq!(game.frame(), "b");
        pace(&mut game).resume();
        assert_eq!(game.frame_of(STEP / 2), "b a0");
    }
}

#[test]
fn clocks_that_cannot_work_are_refused() {
    let refused = |phase, words| {
        assert_refused(logging().phase(phase).build(), ErrorKind::Declaration, words);
    };
    refused(Phase::new("main").fixed_step(Duration::ZERO, 1), "step");
    refused(Phase::new("main").fixed_step(Duration::MAX, 1), "step");
    refused(Phase::new("main").pace::<Sim>(), "fixed");
    let mut game = logging().phase(paced("main")).build().unwrap();
    assert_refused(game.add_phase_after("main", paced("post")), ErrorKind::Declaration, "twice");
}

#[test]
fn a_transition_is_only_for_the_hooks_of_its_state() {
    #[derive(Clone, Copy, State)]
    enum Door {
        Shut,
    }
    fn greet(_: Transition<Mode>) {}
    let builders = [
        logging().startup(greet),
        logging().shutdown(greet),
        logging().phase(Phase::new("main").system(greet)),
        logging().state(Door::Shut).enter(Door::Shut, greet),
    ];
    for builder in builders {
        assert_refused(builder.build(), ErrorKind::Parameter, "Transition<Mode>");
    }
}

#[test]
fn shutdown_takes_the_lent_values() {
    let builder = logging().lend_mut::<u8>().exit(Mode::Running, |saved: &mut u8| *saved += 1);
    let mut game = builder.shutdown(|saved: &mut u8| *saved *= 10).build().unwrap();
    let mut saved = 1_u8;
    game.update_with(STEP, &mut saved);
    game.shutdown_with(&mut saved);
    assert_eq!(saved, 20);
    panic_of(|| game.update_with(STEP, &mut saved)).assert_mentions(&["shut"]);
}
