//! What the host does between frames, and what it gets back from one.

use helios::dynamic::{Command, ErrorKind, Event, Loop, Phase, Refused, System};
use helios::prelude::*;
use helios_tests::panics::panic_of;

use crate::support::*;

#[test]
fn only_what_was_declared_is_found() {
    let mut game = Loop::builder().resource(1_u32).lend::<u8>().build().unwrap();
    *game.resource_mut::<u32>().unwrap() += 1;
    assert_eq!(game.resource::<u32>(), Some(&2));
    assert_eq!((game.resource::<u8>(), game.resource::<u16>()), (None, None));
    assert!(game.resource_mut::<Time>().is_none());
    assert_eq!(game.state::<Mode>(), None);
    assert_refused(game.set_state(Mode::Title), ErrorKind::Undeclared, "`Mode` is not a state");
}

#[test]
fn start_runs_once_and_a_state_changes_with_the_next_frame() {
    let mut game = logging().startup(say("start")).phase(Phase::new("main")).build().unwrap();
    game.start();
    game.start();
    game.set_state(Mode::Paused).unwrap();
    assert_eq!(game.state(), Some(Mode::Running));
    assert_eq!(game.frame(), "start");
    assert_eq!((game.state(), game.time().elapsed()), (Some(Mode::Paused), STEP));
}

#[test]
fn send_and_submit_hand_back_what_they_refuse() {
    let mut game = logging()
        .event(Event::<Hit>::frame(1).external())
        .event(Event::<u8>::frame(1))
        .command(Command::new(1, heal).external())
        .command(Command::new(1, |_: u16| {}))
        .phase(Phase::new("main").system(read("r")))
        .build()
        .unwrap();
    game.start();
    assert_eq!([game.send(Hit(1)), game.send(Hit(2))], [Ok(()), Err(Refused::Full(Hit(2)))]);
    assert_eq!([game.submit(Heal(3)), game.submit(Heal(4))], [Ok(()), Err(Refused::Full(Heal(4)))]);
    assert_eq!(game.send(5_u8), Err(Refused::NotExternal(5)));
    assert_eq!(game.submit(6_u16), Err(Refused::NotExternal(6)));
    assert_eq!(game.send(Heal(7)).unwrap_err().into_inner(), Heal(7));
    assert_eq!((game.events(), game.events::<u8>()), (Some(&[Hit(1)][..]), None));
    assert_eq!(game.frame(), "r1 heal3");
}

#[test]
fn the_plan_prints_as_the_macros_does() {
    fn score(_: EventReader<Hit>) {}
    gameloop! {
        struct Loop;
        resources { Log }
        states { Mode = Mode::Running }
        events { #[allow(lost_events)] frame Hit[4] }
        commands { #[allow(lost_events)] extern Heal[2] => heal }
        main(Mode::Running) fixed(hz = HZ, max_steps = 2) { pass { collide, score if is_running } }
    }
    let phase = Phase::new("main").when(Mode::Running).fixed(HZ, 2).system(collide);
    let game = logging()
        .event(Event::<Hit>::frame(4))
        .command(Command::new(2, heal).external())
        .phase(phase.system(System::new(score).run_if(is_running)))
        .build()
        .unwrap();
    assert_eq!(game.plan(), Loop::PLAN.to_string());
    assert_eq!(game.mermaid(), Loop::PLAN.mermaid().to_string());
}

#[test]
fn a_fallible_frame_ends_and_returns_its_first_error() {
    let phase = Phase::new("main")
        .parallel_pass(())
        .system(System::parallel(
            |time: &Time| if time.frame() == 0 { Err("first") } else { Ok(()) },
        ))
        .pass(())
        .system(|| Err("second"))
        .system(collide);
    let listener = |_: &Hit, heard: &mut u32| {
        *heard += 1;
        Err(String::from("third"))
    };
    let mut game = Loop::fallible_builder::<String>()
        .resource(0_u32)
        .event(Event::<Hit, _>::immediate(1).listener(listener))
        .phase(phase)
        .build()
        .unwrap();
    assert_eq!(game.update(STEP).unwrap_err(), "first");
    assert_eq!(game.update(STEP).unwrap_err(), "second");
    assert_eq!(game.resource::<u32>(), Some(&2));
}

#[test]
fn an_error_in_start_up_poisons_the_loop() {
    let builder = Loop::fallible_builder::<u64>().resource(false);
    let builder = builder.startup(|| Err(7_u8)).startup(|ran: &mut bool| *ran = true);
    let mut game = builder.build().unwrap();
    assert_eq!((game.update(STEP), game.resource()), (Err(7), Some(&false)));
    panic_of(|| game.update(STEP).unwrap()).assert_mentions(&["poisoned", "start-up"]);
}

#[test]
fn an_edit_does_not_cure_a_poisoned_loop() {
    let phase = Phase::new("main").system(System::new(|| panic!("broken")).label("broken"));
    let mut game = logging().phase(phase).build().unwrap();
    panic_of(|| game.update(STEP)).assert_mentions(&["broken"]);
    game.remove_system("broken").unwrap();
    panic_of(|| game.update(STEP)).assert_mentions(&["poisoned"]);
}
