//! Writers that are forgotten, swapped, interrupted or sent elsewhere.

use std::mem;

use crate::message;
use helios::prelude::*;
use helios::testing;

struct Note(u32);
struct Order(u32);

/// Runs `$system` in the loop and its twin, and compares what the host then reads and what the
/// handler has been given.
macro_rules! expect {
    ($capacity:tt, $frames:literal, $system:ident, $notes:expr, $orders:expr) => {
        gameloop! {
            #[dynamic(Twin)]
            struct Game;
            resources { Vec<u32> }
            events { extern frame Note $capacity }
            commands { Order $capacity => |order: Order, run: &mut Vec<u32>| run.push(order.0) }
            main { pass { $system } }
        }
        let (notes, orders): (&[u32], &[u32]) = (&$notes, &$orders);
        expect!(@run Game, $frames, notes, orders);
        expect!(@run Twin, $frames, notes, orders);
    };
    (@run $game:ident, $frames:literal, $notes:ident, $orders:ident) => {
        let mut game = $game::new();
        (0..$frames).for_each(|_| game.update(Duration::ZERO));
        assert_eq!(game.events::<Note>().iter().map(|note| note.0).collect::<Vec<_>>(), $notes);
        assert_eq!(game.resource::<Vec<u32>>(), $orders);
    };
}

#[test]
fn a_forgotten_event_writer_loses_only_its_own_events() {
    fn system(mut notes: EventWriter<Note>) {
        notes.extend([Note(1), Note(2)]);
        mem::forget(notes);
    }
    expect!([2], 3, system, [], []);
}

#[test]
fn an_event_writer_may_be_forgotten_after_it_has_grown() {
    fn system(mut notes: EventWriter<Note>) {
        notes.extend((0..5).map(Note));
        mem::forget(notes);
    }
    expect!([1, grow], 1, system, [0, 1, 2, 3], []);
}

#[test]
fn a_forgotten_command_writer_loses_nothing() {
    fn system(mut orders: CommandWriter<Order>) {
        orders.extend((0..3).map(Order));
        let _never_dropped = mem::ManuallyDrop::new(orders);
    }
    expect!([1, grow], 2, system, [], [0, 1, 2, 0, 1, 2]);
}

#[test]
fn swapped_writers_keep_their_own_buffers() {
    fn system(notes: EventWriter<Note>, orders: CommandWriter<Order>) {
        let (mut events, mut commands) = (testing::Events::new(), testing::Commands::new());
        let (mut ours, mut theirs) = ((notes, orders), (events.writer(), commands.writer()));
        for number in 0..6 {
            ours.0.push(Note(number));
            ours.1.push(Order(number));
            mem::swap(&mut ours, &mut theirs);
        }
        drop((ours, theirs));
        assert_eq!([events.pushed().len(), commands.pushed().len()], [3, 3]);
    }
    expect!([1, grow], 1, system, [0, 2, 4], [0, 2, 4]);
}

#[test]
fn a_system_may_catch_an_overflow_and_go_on() {
    fn system(mut notes: EventWriter<Note>, mut orders: CommandWriter<Order>) {
        for _ in 0..2 {
            assert!(message(|| notes.extend((0..3).map(Note))).starts_with("too many"));
            assert!(message(|| orders.extend((0..3).map(Order))).starts_with("too many"));
        }
    }
    expect!([2], 1, system, [0, 1], [0, 1]);
}

#[test]
fn an_iterator_may_panic_while_it_is_being_pushed() {
    fn system(mut notes: EventWriter<Note>, mut orders: CommandWriter<Order>) {
        let numbers = || (0..9).inspect(|&number| assert!(number < 3));
        message(|| notes.extend(numbers().map(Note)));
        message(|| orders.extend(numbers().map(Order)));
    }
    expect!([1, grow], 1, system, [0, 1, 2], [0, 1, 2]);
}

#[test]
fn a_writer_grows_while_a_reader_of_its_type_is_alive() {
    fn system(old: EventReader<Note>, mut new: EventWriter<Note>) {
        new.push(Note(0));
        for note in old {
            new.extend([Note(note.0 + 1), Note(note.0 + 2)]);
        }
    }
    expect!([1, grow], 3, system, [0, 1, 2, 2, 3, 3, 4], []);
}

#[test]
fn an_event_writer_may_finish_on_another_thread() {
    fn system(old: EventReader<Note>, mut new: EventWriter<Note>) {
        std::thread::scope(|scope| {
            scope.spawn(move || new.extend((0..3).map(Note)));
            assert!(old.iter().all(|note| note.0 < 3));
        });
    }
    expect!([1, grow], 2, system, [0, 1, 2], []);
}
