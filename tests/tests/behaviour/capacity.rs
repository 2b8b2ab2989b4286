//! Full channels, and what `stats` reports.

use helios::{ChannelStats, Full};

use crate::support::*;

/// Pushes until the channel refuses, and logs the value that it hands back.
fn fill<E: Numbered>(log: &mut Log, mut events: EventWriter<E>) {
    let Full(refused) = (1..100).find_map(|number| events.try_push(E::new(number)).err()).unwrap();
    log.note(format_args!("{refused:?}"));
}

fn push_five<E: Numbered>(mut events: EventWriter<E>) {
    events.extend((1..=5).map(E::new));
}

fn row(channel: &ChannelStats) -> (&str, usize, usize, u64) {
    (channel.name, channel.capacity, channel.high_water, channel.dropped)
}

#[test]
fn exactly_the_capacity_fits_between_two_swaps_or_deliveries() {
    twins! {
        events {
            pass Hit[3], phase Died[5], frame Key[1], frame Flash[6, hold],
            immediate Sound[2, drop] => [|_: &Sound| ()],
        }
        main {
            pass { fill::<Hit>, fill::<Died>, fill::<Key>, fill::<Flash>, fill::<Sound> }
            commit
            pass { |_: EventReader<Hit>, _: EventReader<Died>| () }
            pass { |_: EventReader<Key>, _: EventReader<Flash>| () }
        }
    }
    on_both!(|game| {
        for _ in 0..4 {
            assert_frames!(game, ["Hit(4) Died(6) Key(2) Flash(7) Sound(3)"]);
        }
    });
}

#[test]
fn writers_share_the_capacity_and_visible_events_take_none_of_it() {
    twins! {
        events { pass Hit[3] }
        main {
            pass { write::<Hit>, fill::<Hit> }
            commit
            pass { read::<Hit>, fill::<Hit> }
            commit
            pass { read::<Hit> }
        }
    }
    on_both!(|game| assert_frames!(game, ["Hit(3) Hit[1,1,2] Hit(4) Hit[1,2,3]"]));
}

/// Tests that a system which pushes 38 values into room for 37 panics at its own line.
macro_rules! overflow_panics {
    ($test:ident, $system:ident, $words:expr) => {
        #[test]
        fn $test() {
            twins! {
                resources { Line }
                events { #[allow(lost_events)] frame Hit[37] }
                commands { Spawn[37] }
                main { pass { $system } }
            }
            on_both!(|game| {
                let panic = panic_of(|| game.update(TICK));
                panic.assert_mentions($words);
                assert_eq!(panic.place, Some((file!().to_owned(), game.resource::<Line>().0)));
            });
        }
    };
}

/// Where a system is about to overflow a channel.
#[derive(Default)]
struct Line(u32);

fn push_events(line: &mut Line, mut hits: EventWriter<Hit>) {
    line.0 = line!() + 1;
    (0..38).for_each(|number| hits.push(Hit(number)));
}

fn extend_events(line: &mut Line, mut hits: EventWriter<Hit>) {
    line.0 = line!() + 1;
    hits.extend((0..38).map(Hit));
}

fn push_commands(line: &mut Line, mut spawns: CommandWriter<Spawn>) {
    line.0 = line!() + 1;
    (0..38).for_each(|number| spawns.push(Spawn(number)));
}

fn extend_commands(line: &mut Line, mut spawns: CommandWriter<Spawn>) {
    line.0 = line!() + 1;
    spawns.extend((0..38).map(Spawn));
}

const EVENT_ADVICE: &[&str] = &["Hit", "37", "grow", "drop", "try_push"];
const COMMAND_ADVICE: &[&str] = &["Spawn", "37", "grow", "try_push"];

overflow_panics!(one_event_too_many_panics_at_the_push, push_events, EVENT_ADVICE);
overflow_panics!(one_event_too_many_panics_at_the_extend, extend_events, EVENT_ADVICE);
overflow_panics!(one_command_too_many_panics_at_the_push, push_commands, COMMAND_ADVICE);
overflow_panics!(one_command_too_many_panics_at_the_extend, extend_commands, COMMAND_ADVICE);

#[test]
fn drop_discards_the_new_events_and_counts_them() {
    twins! {
        events { pass Hit[2, drop], immediate Sound[1, drop] => [hear::<Sound>] }
        main { pass { push_five::<Hit>, push_five::<Sound> } commit pass { read::<Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Hit[1,2] Sound(1)", "Hit[1,2] Sound(1)"]);
        assert_eq!(row(&game.stats()[0]), ("Hit", 2, 2, 6));
        assert_eq!(row(&game.stats()[1]), ("Sound", 1, 1, 8));
    });
}

#[test]
fn a_value_that_is_handed_back_does_not_count_as_dropped() {
    twins! {
        events { extern frame Key[2, drop] }
        main { pass { fill::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Key(3)"]);
        assert!(matches!(game.send(Key(9)), Err(Full(Key(9)))));
        assert_eq!(game.stats()[0].dropped, 0);
    });
}

#[test]
fn grow_makes_room_for_push_try_push_send_and_submit() {
    fn try_five(mut deaths: EventWriter<Died>, mut spawns: CommandWriter<Spawn>) {
        for number in 1..=5 {
            deaths.try_push(Died(number)).unwrap();
            spawns.try_push(Spawn(number)).unwrap();
        }
    }
    twins! {
        events { pass Hit[1, grow], phase Died[1, grow], extern frame Key[1, grow] }
        commands { extern Spawn[1, grow] => |spawn: Spawn, log: &mut Log| log.note(spawn.0) }
        main { pass { push_five::<Hit>, try_five } commit pass { read::<Hit> } }
        post { pass { read::<Died>, read::<Key> } }
    }
    on_both!(|game| {
        game.start();
        for number in 7..=9 {
            game.send(Key(number)).unwrap();
            game.submit(Spawn(number)).unwrap();
        }
        assert_frames!(game, ["Hit[1,2,3,4,5] 7 8 9 1 2 3 4 5 Died[1,2,3,4,5] Key[7,8,9]"]);
        let marks: Vec<_> = game.stats().iter().map(|channel| channel.high_water).collect();
        assert_eq!(marks, [5, 5, 3, 8]);
        assert!(game.stats().iter().all(|channel| channel.dropped == 0));
    });
}

#[test]
fn a_sent_event_counts_with_the_batch_that_it_joins() {
    twins! {
        events { extern frame Key[2] }
        main { pass { read::<Key>, write::<Key> } }
    }
    on_both!(|game| {
        game.send(Key(70)).unwrap();
        game.send(Key(71)).unwrap();
        assert!(matches!(game.send(Key(72)), Err(Full(Key(72)))));
        assert_frames!(game, ["Key[70,71]"]);
        game.send(Key(80)).unwrap();
        assert!(matches!(game.send(Key(81)), Err(Full(Key(81)))));
        assert_frames!(game, ["Key[1,80]"]);
    });
}

#[test]
fn a_full_command_queue_hands_the_command_back() {
    fn order_two(log: &mut Log, mut spawns: CommandWriter<Spawn>) {
        let refused = [3, 4].map(|number| spawns.try_push(Spawn(number)).err().map(|full| full.0));
        log.note(format_args!("{refused:?}"));
    }
    twins! {
        commands { extern Spawn[2] }
        main { pass { order_two } }
    }
    on_both!(|game| {
        game.start();
        game.submit(Spawn(1)).unwrap();
        assert_frames!(game, ["[None, Some(Spawn(4))] Spawn(1) Spawn(3)"]);
        game.submit(Spawn(1)).unwrap();
        game.submit(Spawn(2)).unwrap();
        assert!(matches!(game.submit(Spawn(9)), Err(Full(Spawn(9)))));
    });
}

#[test]
fn a_fixed_phase_multiplies_the_capacity_of_the_phase_and_frame_events_it_can_push() {
    twins! {
        events {
            pass Hit[1], phase Died[1], frame Key[2], extern frame Flash[1],
            immediate Sound[1] => [|_: &Sound| ()],
        }
        commands { Spawn[1] => announce::<Spawn, Key> }
        main fixed(hz = 100, max_steps = 3) {
            pass { write::<Died>, write::<Hit>, write::<Sound>, order::<Spawn> }
            commit
            pass { |_: EventReader<Hit>, _: EventReader<Flash>| () }
        }
        post { pass { read::<Died>, read::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, [1000 => "Died[1,5,9] Key[]", 1000 => "Died[13,17,21] Key[4,8,12]"]);
        let capacities: Vec<_> = game.stats().iter().map(|channel| channel.capacity).collect();
        assert_eq!(capacities, [1, 3, 6, 1, 1, 1]);
    });
}

#[test]
fn two_slow_fixed_phases_cannot_overflow_a_frame_event() {
    twins! {
        events { frame Key[2] }
        pre fixed(hz = 100, max_steps = 2) { pass { write::<Key> } }
        main fixed(hz = 100, max_steps = 3) { pass { write::<Key> } }
        post { pass { read::<Key> } }
    }
    on_both!(|game| assert_frames!(game, [1000 => "Key[]", 1000 => "Key[1,2,3,4,5]"]));
}

#[test]
fn stats_keep_the_largest_batch_of_each_channel() {
    twins! {
        commands { Spawn[7] }
        events { pass Hit[8], extern frame Key[9], #[allow(lost_events)] pass Died[6] }
        main {
            pass if is_first_frame { push_five::<Hit>, order::<Spawn>, write::<Died> }
            pass { write::<Hit>, order::<Spawn> }
            commit
            pass { read::<Hit> }
        }
    }
    on_both!(|game| {
        assert!(game.stats().iter().all(|channel| channel.high_water == 0));
        game.send(Key(1)).unwrap();
        game.update(TICK);
        game.update(TICK);
        let stats = game.stats();
        let rows: Vec<_> = stats.iter().map(row).collect();
        let expected = [("Hit", 8, 6, 0), ("Key", 9, 1, 0), ("Died", 6, 1, 0), ("Spawn", 7, 2, 0)];
        assert_eq!(rows, expected);
        assert!(stats.to_string().lines().any(|line| line.contains("Spawn") && line.contains('7')));
    });
}

#[test]
fn a_million_large_events_fit_on_a_small_stack() {
    struct Big([u64; 8]);
    twins! {
        events { pass Big[1_000_000] }
        main {
            pass { |mut big: EventWriter<Big>| big.extend((0..1_000_000).map(|n| Big([n; 8]))) }
            commit
            pass { |big: EventReader<Big>, log: &mut Log| log.note(big[big.len() - 1].0[7]) }
        }
    }
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(|| on_both!(|game| assert_frames!(game, ["999999"]))).unwrap().join().unwrap();
}
