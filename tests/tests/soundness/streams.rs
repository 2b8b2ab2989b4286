//! A stream's readers and its writer, at work in one system.

use std::mem;

use helios::prelude::*;
use helios::testing;

use crate::busy::Payload;
use crate::message;
use crate::tracked::{Tracked, live};

/// Runs `$system` in a loop and its twin, and compares how many events a later reader gets.
macro_rules! expect {
    ($capacity:tt, $system:ident, $counts:expr) => {
        fn count(events: EventReader<Tracked>, counts: &mut Vec<usize>) {
            events.iter().for_each(Tracked::check);
            counts.push(events.len());
        }
        gameloop! {
            #[dynamic(Twin)]
            struct Game;
            resources { Vec<usize> }
            events { extern stream Tracked $capacity }
            main { pass { $system, count } }
        }
        expect!(@run Game, $counts);
        expect!(@run Twin, $counts);
        assert_eq!(live(), 0);
    };
    (@run $game:ident, $counts:expr) => {{
        let mut game = $game::new();
        for _ in $counts {
            game.update(Duration::ZERO);
            game.events::<Tracked>().iter().for_each(Tracked::check);
        }
        assert_eq!(game.resource::<Vec<usize>>(), &$counts);
    }};
}

#[test]
fn a_stream_grows_while_its_reader_is_alive() {
    fn system(old: EventReader<Tracked>, mut new: EventWriter<Tracked>) {
        new.push(Tracked::new());
        for event in old {
            new.extend([event.clone(), event.clone(), event.clone()]);
            event.check();
        }
    }
    expect!([1, grow], system, [1, 4, 13, 40, 121, 364]);
}

#[test]
fn the_writer_may_come_before_two_readers() {
    fn system(mut new: EventWriter<Tracked>, old: (EventReader<Tracked>, EventReader<Tracked>)) {
        new.extend((0..=old.0.len() + old.1.len()).map(|_| Tracked::new()));
        drop(new);
        old.0.iter().chain(old.1).for_each(Tracked::check);
    }
    expect!([1, grow], system, [1, 3, 7, 15, 31]);
}

#[test]
fn a_full_stream_makes_room_without_moving_what_is_being_read() {
    fn system(old: EventReader<Tracked>, mut new: EventWriter<Tracked>) {
        while new.try_push(Tracked::new()).is_ok() {}
        old.iter().for_each(Tracked::check);
    }
    expect!([3], system, [3; 12]);
}

#[test]
fn a_system_may_catch_an_overflow_and_go_on() {
    fn system(old: EventReader<Tracked>, mut new: EventWriter<Tracked>) {
        for _ in 0..2 {
            assert!(message(|| new.extend((0..3).map(|_| Tracked::new()))).starts_with("too many"));
        }
        old.iter().for_each(Tracked::check);
    }
    expect!([2], system, [2; 6]);
}

#[test]
fn a_swapped_writer_keeps_its_own_stream() {
    fn system(old: EventReader<Tracked>, new: EventWriter<Tracked>) {
        let mut sink = testing::Events::new();
        let (mut ours, mut theirs) = (new, sink.writer());
        for _ in 0..10 {
            ours.push(Tracked::new());
            mem::swap(&mut ours, &mut theirs);
        }
        drop((ours, theirs));
        old.iter().chain(sink.pushed()).for_each(Tracked::check);
    }
    expect!([1, grow], system, [5; 4]);
}

#[test]
fn a_forgotten_writer_loses_only_its_own_events() {
    fn forget(_: EventReader<u32>, mut numbers: EventWriter<u32>) {
        numbers.extend([0; 3]);
        mem::forget(numbers);
    }
    fn count(time: &Time, mut numbers: EventWriter<u32>) {
        numbers.push(u32::try_from(time.frame()).unwrap() + 1);
    }
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        resources { Vec<u32> }
        events { stream u32[1, grow] }
        main { pass { count, forget, |new: EventReader<u32>, all: &mut Vec<u32>| all.extend(new) } }
    }
    let (mut game, mut twin) = (Game::new(), Twin::new());
    for _ in 0..20 {
        game.update(Duration::ZERO);
        twin.update(Duration::ZERO);
    }
    for seen in [game.resource::<Vec<u32>>(), twin.resource::<Vec<u32>>()] {
        assert!(seen.iter().copied().filter(|&number| number > 0).eq(1..=20), "{seen:?}");
    }
}
