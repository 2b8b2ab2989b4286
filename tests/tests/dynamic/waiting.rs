//! Events that are waiting for a reader while the loop is edited.

use helios::dynamic::{Condition, Event, Loop, Phase};
use helios::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::*;

const NO_STEP: Duration = Duration::ZERO;

fn fixed(name: &'static str) -> Phase {
    Phase::new(name).fixed(HZ, 1).pass(())
}

fn build<const N: usize>(event: Event<Hit>, phases: [Phase; N]) -> Loop {
    phases
        .into_iter()
        .fold(logging().event(event), helios::dynamic::Builder::phase)
        .build()
        .unwrap()
}

#[test]
fn held_readers_keep_their_places_as_others_come_and_go() {
    let phase = Phase::new("main").system(collide).system(read("a"));
    let mut game = build(Event::frame(4).hold(), [phase.system(read("b").run_if(is_running))]);
    assert_eq!([game.frame_in(Mode::Paused), game.frame()], ["", "a0"]);
    game.add_system_before("a", read("new")).unwrap();
    assert_eq!(game.frame(), "new1 a1");
    game.remove_system("a").unwrap();
    assert_eq!(game.frame_in(Mode::Running), "new2 b0 b1 b2");
}

#[test]
fn events_held_for_a_removed_reader_go_with_it() {
    let phase = Phase::new("main").system(collide).system(read("a").run_if(|| false));
    let mut game = build(Event::frame(1).hold().external(), [phase]);
    assert_eq!([game.frame(), game.frame()], ["", ""]);
    game.remove_system("a").unwrap();
    assert_eq!(game.events(), Some(&[Hit(1)][..]));
    game.add_system("main", 1, read("a")).unwrap();
    assert_eq!([game.frame(), game.frame()], ["a1", "a2"]);
}

fn logs_hits(hits: EventReader<Hit>, log: &mut Log) -> bool {
    log.0.extend(hits.iter().map(|hit| format!("if{}", hit.0)));
    false
}

#[test]
fn a_held_condition_keeps_its_place_whichever_systems_it_guards() {
    let phase = Phase::new("main").system(collide).pass(Mode::Running);
    let mut game = build(Event::frame(4).hold(), [phase.system(say("a").run_if(logs_hits))]);
    assert_eq!([game.frame_in(Mode::Paused), game.frame()], ["", ""]);
    game.add_system_before("a", say("b").run_if(logs_hits)).unwrap();
    game.remove_system("a").unwrap();
    assert_eq!(game.frame_in(Mode::Running), "if0 if1");
}

#[test]
fn a_held_condition_has_a_place_in_each_pass() {
    let condition = Condition::new(logs_hits);
    let phase = Phase::new("main").system(collide).system(say("a").run_if(condition.clone()));
    let phase = phase.pass(Mode::Running).system(say("b").run_if(condition));
    let mut game = build(Event::frame(4).hold(), [phase]);
    assert_eq!([game.frame_in(Mode::Paused), game.frame()], ["", "if0"]);
    game.remove_system("a").unwrap();
    assert_eq!(game.frame_in(Mode::Running), "if0 if1");
}

#[test]
fn a_fixed_phase_keeps_its_place_in_frame_events() {
    let phases = [Phase::new("pre").system(collide), fixed("main").system(read("a"))];
    let mut game = build(Event::frame(4), phases);
    assert_eq!([game.frame(), game.frame_of(NO_STEP), game.frame_of(NO_STEP)], ["a0", "", ""]);
    game.add_phase_before("main", fixed("early").system(read("new"))).unwrap();
    assert_eq!([game.frame(), game.frame()], ["new2 new3 a1 a2 a3", "new4 a4"]);
}

#[test]
fn a_lane_outlasts_the_removal_of_the_one_before_it() {
    let writer = |name| Phase::new(name).system(collide);
    let (first, second) = (fixed("b").system(read("b")), fixed("d").system(read("d")));
    let mut game =
        build(Event::phase(4).allow_lost_events(), [writer("a"), first, writer("c"), second]);
    assert_eq!([game.frame_of(NO_STEP), game.frame_of(NO_STEP)], ["", ""]);
    game.remove_system("b").unwrap();
    assert_eq!(game.frame(), "d0 d1 d2");
    game.add_system("b", 1, read("b")).unwrap();
    assert_eq!(game.frame(), "b3 d3");
}

#[test]
fn the_last_phases_events_reach_a_new_reader_in_the_first() {
    for first in [Phase::new("pre").pass(()), fixed("pre")] {
        let mut game = build(Event::phase(4), [first, Phase::new("post").system(collide)]);
        assert_eq!(game.frame(), "");
        game.add_system("pre", 1, read("a")).unwrap();
        assert_eq!([game.frame(), game.frame()], ["a0", "a1"]);
    }
}

#[test]
fn events_outlast_their_writer_and_are_seen_once() {
    for event in [Event::frame(1), Event::phase(1)] {
        let phases = [Phase::new("pre").system(read("a")), Phase::new("post").system(collide)];
        let mut game = build(event.allow_empty_readers(), phases);
        assert_eq!(game.frame(), "");
        game.remove_system("collide").unwrap();
        game.add_system("post", 1, || {}).unwrap();
        assert_eq!([game.frame(), game.frame(), game.frame()], ["a0", "", ""]);
    }
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Frame { steps: u32 },
    Send,
    Switch(Mode),
}

/// What the host sees of `acts`. Before each it adds a system that does nothing, and removes it.
fn trace(event: Event<Hit>, acts: &[Act], edits: bool) -> Vec<String> {
    let phases = [
        Phase::new("a").system(collide).system(read("a").run_if(is_running)),
        fixed("b").system(read("b")).system(collide),
        fixed("c").when(Mode::Running).system(read("c")),
        Phase::new("d").system(read("d")).system(collide),
    ];
    let mut game = build(event.drop_when_full().allow_empty_readers(), phases);
    let mut act = |&act: &Act| {
        if edits {
            game.add_system_before("b", say("idle")).unwrap();
            game.remove_system("idle").unwrap();
        }
        let result = match act {
            Act::Frame { steps } => game.frame_of(STEP * steps),
            Act::Send => format!("{:?}", game.send(Hit(99))),
            Act::Switch(mode) => game.frame_in(mode),
        };
        format!("{result} {:?} {:?}", game.events::<Hit>(), &*game.stats())
    };
    acts.iter().map(&mut act).collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn an_edit_that_is_undone_leaves_no_trace(acts in prop::collection::vec(act(), 12)) {
        let events: [fn() -> Event<Hit>; 5] = [
            || Event::phase(2),
            || Event::frame(4).external(),
            || Event::frame(4).external().hold(),
            || Event::stream(2).external(),
            || Event::stream(2).external().hold().only_in(Mode::Running),
        ];
        for event in events {
            prop_assert_eq!(trace(event(), &acts, true), trace(event(), &acts, false));
        }
    }
}

fn act() -> impl Strategy<Value = Act> {
    prop_oneof![
        4 => Just(Act::Frame { steps: 0 }),
        2 => Just(Act::Frame { steps: 1 }),
        1 => Just(Act::Send),
        1 => prop::sample::select(&[Mode::Running, Mode::Paused]).prop_map(Act::Switch),
    ]
}
