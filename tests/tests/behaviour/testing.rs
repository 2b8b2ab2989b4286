//! `helios::testing`: calling a system without a loop.

use helios::conditions::{Interval, every};
use helios::testing::{Commands, Events, Requests, local, pace, reader, time, time_at, transition};
use helios::{Full, Local, Param};

use crate::support::*;

#[test]
fn a_system_can_be_called_with_a_reader_and_writers() {
    fn react(hits: EventReader<Hit>, mut died: EventWriter<Died>, mut to: CommandWriter<Damage>) {
        died.extend(hits.iter().map(|hit| Died(hit.0)));
        to.push(Damage(hits[0].0));
    }
    let (mut deaths, mut damage) = (Events::new(), Commands::new());
    react(reader(&[Hit(1), Hit(2)]), deaths.writer(), damage.writer());
    react(reader(&[Hit(3)]), deaths.writer(), damage.writer());
    assert_eq!(deaths.pushed(), [Died(1), Died(2), Died(3)]);
    assert_eq!(damage.pushed(), [Damage(1), Damage(3)]);
}

#[test]
fn writers_have_no_limit_unless_they_are_given_one() {
    let (mut hits, mut spawns) = (Events::new(), Commands::new());
    hits.writer().extend((0..5_000).map(Hit));
    spawns.writer().extend((0..5_000).map(Spawn));
    assert_eq!((hits.pushed().len(), spawns.pushed().len()), (5_000, 5_000));
}

#[test]
fn a_capacity_lets_a_test_fill_the_channel() {
    let (mut hits, mut spawns) = (Events::with_capacity(1), Commands::with_capacity(1));
    hits.writer().push(Hit(1));
    spawns.writer().push(Spawn(1));
    assert!(matches!(hits.writer().try_push(Hit(2)), Err(Full(Hit(2)))));
    assert!(matches!(spawns.writer().try_push(Spawn(2)), Err(Full(Spawn(2)))));
    panic_of(|| hits.writer().push(Hit(3))).assert_mentions(&["Hit"]);
    panic_of(|| spawns.writer().push(Spawn(3))).assert_mentions(&["Spawn"]);
    assert_eq!((hits.pushed(), spawns.pushed()), (&[Hit(1)][..], &[Spawn(1)][..]));
}

#[test]
fn requests_show_what_a_system_asked_for() {
    let mut requests = Requests::<Mode>::new();
    assert_eq!((requests.pending(), requests.is_reentering()), (None, false));
    requests.next_state().reenter();
    assert_eq!((requests.pending(), requests.is_reentering()), (None, true));
    pause(requests.next_state());
    assert_eq!((requests.pending(), requests.is_reentering()), (Some(Mode::Paused), false));
}

#[test]
fn time_can_be_that_of_a_first_frame_or_of_any() {
    let first = time(TICK);
    assert_eq!((first.frame(), first.delta(), first.elapsed()), (0, TICK, TICK));
    let later = time_at(7, ms(900), TICK, 0.25);
    assert_eq!((later.frame(), later.delta(), later.elapsed()), (7, TICK, ms(900)));
    assert!((later.alpha() - 0.25).abs() < f32::EPSILON);
}

#[test]
fn a_pace_and_a_transition_can_be_made_without_a_loop() {
    let mut pace = pace::<Sim>(TICK);
    pace.pause();
    assert_eq!((pace.is_paused(), pace.step(), pace.steps()), (true, TICK, 0));
    let start = transition(None, Some(Mode::Title));
    assert_eq!((start.from(), start.to()), (None, Some(Mode::Title)));
}

#[test]
fn a_local_borrows_the_tests_value_and_a_bundle_is_made_from_its_fields() {
    #[derive(Param)]
    struct Gun<'w> {
        fired: Local<'w, u32>,
        hits: EventWriter<'w, Hit>,
    }
    fn fire(mut gun: Gun) {
        *gun.fired += 1;
        gun.hits.push(Hit(*gun.fired));
    }
    let (mut fired, mut hits) = (4, Events::new());
    fire(Gun { fired: local(&mut fired), hits: hits.writer() });
    assert_eq!((fired, hits.pushed()), (5, &[Hit(5)][..]));
}

#[test]
fn a_call_returns_a_function_that_a_test_can_call() {
    let (is_due, mut timer) = (every(ms(25)), Interval::default());
    let answers =
        [1, 2, 3, 4].map(|n| is_due(&time_at(n.into(), TICK * n, TICK, 0.0), local(&mut timer)));
    assert_eq!(answers, [false, false, true, false]);
}
