//! Streams, holds and masks in the builder, and through edits.

use helios::dynamic::{ErrorKind, Event, Loop, Phase, System};
use helios::prelude::*;

use crate::support::*;

fn build(event: Event<Hit>, phase: Phase) -> Loop {
    logging().event(event).phase(phase).build().unwrap()
}

#[test]
fn readers_keep_their_places_as_others_come_and_go() {
    let phase = Phase::new("main").system(read("a")).system(collide).system(read("b"));
    let held = read("held").hold::<Hit>().run_if(is_running);
    let mut game = build(Event::stream(4), phase.system(held));
    assert_eq!([game.frame_in(Mode::Paused), game.frame()], ["b0", "a0 b1"]);
    game.add_system_before("a", read("new")).unwrap();
    assert_eq!([game.frame(), game.frame()], ["a1 b2", "new2 a2 b3"]);
    game.remove_system("a").unwrap();
    assert_eq!(game.frame_in(Mode::Running), "new3 b4 held0 held1 held2 held3 held4");
}

#[test]
fn removing_the_reader_that_is_behind_makes_room() {
    let phase = Phase::new("main").system(read("a")).system(read("b").run_if(|| false));
    let mut game = build(Event::stream(1).hold().external(), phase);
    for number in 0..2 {
        game.send(Hit(number)).unwrap();
        game.frame();
    }
    assert!(game.send(Hit(2)).is_err());
    game.remove_system("b").unwrap();
    game.send(Hit(3)).unwrap();
    assert_eq!(game.frame(), "a3");
}

#[test]
fn a_backlog_outlasts_the_removal_of_the_writer_that_made_room_for_it() {
    let phase = Phase::new("main").fixed(HZ, 8).system(collide).pass(()).system(say("idle"));
    let post = Phase::new("post").system(read("a").run_if(is_running));
    let event = Event::<Hit>::stream(1).hold().external();
    let mut game = logging().event(event).phase(phase).phase(post).build().unwrap();
    game.set_state(Mode::Paused).unwrap();
    game.frame_of(STEP * 6);
    game.remove_system("collide").unwrap();
    game.remove_system("idle").unwrap();
    assert_eq!(game.events::<Hit>().unwrap().len(), 6);
    assert!(game.send(Hit(7)).is_err());
    assert_eq!(game.frame_in(Mode::Running), "a0 a0 a0 a0 a0 a0");
    game.send(Hit(8)).unwrap();
    assert_eq!(game.frame(), "a8");
}

#[test]
fn an_added_fixed_phase_gets_room_for_each_of_its_steps() {
    let mut game = build(Event::stream(1), Phase::new("main").system(read("a")).system(collide));
    assert_eq!(game.frame(), "");
    game.add_phase_after("main", Phase::new("late").fixed(HZ, 4).system(collide)).unwrap();
    let frames = [STEP * 4, STEP * 4, STEP].map(|delta| game.frame_of(delta));
    assert_eq!(frames, ["a0", "a1 a1 a1 a1 a1", "a2 a2 a2 a2 a2"]);
}

#[test]
fn an_added_system_is_held_by_its_pass_or_its_phase() {
    for event in [Event::frame, Event::stream] {
        let pre = Phase::new("pre").when(Mode::Running).hold::<Hit>().system(say("a"));
        let main = Phase::new("main").pass(Mode::Running).pass_hold::<Hit>().system(say("b"));
        let main = main.pass(Mode::Running).system(say("c"));
        let builder = logging().event::<Hit>(event(4).external()).phase(pre).phase(main);
        let mut game = builder.build().unwrap();
        for (beside, name) in [("a", "x"), ("b", "y"), ("c", "z")] {
            game.add_system_after(beside, read(name)).unwrap();
        }
        game.send(Hit(1)).unwrap();
        assert_eq!(
            [game.frame_in(Mode::Paused), game.frame_in(Mode::Running)],
            ["", "a x1 b y1 c"]
        );
    }
}

#[test]
fn a_frame_event_gains_its_first_held_reader_in_an_edit() {
    let mut game = build(Event::frame(4), Phase::new("main").system(collide).system(read("a")));
    assert_eq!(game.frame_in(Mode::Paused), "");
    game.add_system_after("a", read("b").hold::<Hit>().run_if(is_running)).unwrap();
    assert_eq!([game.frame(), game.frame_in(Mode::Running)], ["a0", "a1 b0 b1"]);
    game.remove_system("b").unwrap();
    assert_eq!([game.frame(), game.frame()], ["a2", "a3"]);
}

#[test]
fn a_mask_still_discards_after_an_edit() {
    let phase = Phase::new("main").system(read("a")).system(collide);
    let mut game = build(Event::stream(1).only_in(!Mode::Title), phase);
    game.frame();
    game.add_system_after("collide", || {}).unwrap();
    let logs = [Mode::Paused, Mode::Title, Mode::Title].map(|mode| game.frame_in(mode));
    assert_eq!(logs, ["a0", "", "a2"]);
}

#[test]
fn holds_and_masks_that_cannot_work_are_refused() {
    let main = || Phase::new("main").system(collide);
    let held =
        |event: Event<Hit>| logging().event(event).phase(main().system(read("a").hold::<Hit>()));
    assert_refused(held(Event::phase(1)).build(), ErrorKind::Declaration, "`Hit` cannot be held");
    let masked = logging().event(Event::<Hit>::pass(1).only_in(Mode::Running));
    assert_refused(masked.build(), ErrorKind::Declaration, "`stream`");
    let stateless = Loop::builder().event(Event::<Hit>::stream(1).only_in(Mode::Running));
    assert_refused(stateless.build(), ErrorKind::Undeclared, "`Mode` is not a state");
    for phase in
        [main().hold::<Heal>(), main().pass_hold::<Heal>(), Phase::new("empty").hold::<Heal>()]
    {
        let undeclared = logging().event(Event::<Hit>::stream(1)).phase(phase);
        assert_refused(undeclared.build(), ErrorKind::Undeclared, "`Heal` is not an event");
    }
    let no_system = logging().event(Event::<Hit>::pass(1)).phase(Phase::new("main").hold::<Hit>());
    assert_refused(no_system.build(), ErrorKind::Declaration, "`Hit` cannot be held");
    let outside =
        logging().event(Event::<Hit>::stream(1)).startup(System::new(collide).hold::<Hit>());
    assert_refused(outside.build(), ErrorKind::Declaration, "is not in a pass");
}
