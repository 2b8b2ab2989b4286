//! How many events fit in a stream.

use crate::support::*;

#[test]
fn the_capacity_fits_in_each_step_and_once_in_the_rest_of_a_frame() {
    twins! {
        events { stream Hit[3] }
        pre { pass { write::<Hit> } }
        main fixed(hz = 100, max_steps = 3) { pass { fill::<Hit> } }
        post { pass { fill::<Hit>, ignore::<Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, [0 => "2", 10 => "3 2", 900 => "3 3 3 2", 900 => "3 3 3 2"]);
    });
}

#[test]
fn a_send_counts_with_the_next_frame() {
    twins! {
        events { extern stream Key[3] }
        main { pass { fill::<Key>, ignore::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["3"]);
        assert_eq!([1, 2, 3, 4].map(|key| game.send(Key(key)).is_ok()), [true, true, true, false]);
        assert_frames!(game, ["0"]);
        game.send(Key(5)).unwrap();
        assert_frames!(game, ["2", "3"]);
    });
}

#[test]
fn a_reader_can_be_behind_by_twice_what_the_slowest_frame_pushes() {
    twins! {
        resources { Gate }
        events { stream Hit[2, hold] }
        main fixed(hz = 100, max_steps = 2) { pass { fill::<Hit> } }
        post { pass { fill::<Hit>, ignore::<Hit> if is_open } }
    }
    on_both!(|game| {
        assert_frames!(game, [20 => "2 2 2", 10 => "2 2", 20 => "2 0 0"]);
        *game.resource_mut::<Gate>() = Gate::Open;
        assert_frames!(game, [10 => "0 0", 20 => "2 2 2"]);
    });
}

#[test]
fn there_is_room_as_soon_as_the_reader_has_caught_up() {
    twins! {
        resources { Gate }
        events { stream Hit[2, hold] }
        main { pass { ignore::<Hit> if is_open, fill::<Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["2", "2", "0"]);
        *game.resource_mut::<Gate>() = Gate::Open;
        assert_frames!(game, ["2", "2"]);
    });
}

#[test]
fn a_skipped_reader_never_fills_a_stream() {
    twins! {
        events { stream Hit[2] }
        main { pass { fill::<Hit> } pass(Mode::Running) { read::<Hit> } }
    }
    on_both!(|game| assert_frames!(game, ["2", "2", "2", "2", "2"]));
}

#[test]
fn a_full_stream_panics_at_the_push() {
    twins! {
        events { stream Hit[1] }
        main { pass { write::<Hit>, write::<Hit>, read::<Hit> } }
    }
    on_both!(|game| {
        let panic = panic_of(|| game.update(TICK));
        panic.assert_mentions(&["`Hit`", "grow", "try_push"]);
        assert!(panic.place.unwrap().0.ends_with("systems.rs"));
    });
}

#[test]
fn a_stream_can_drop_what_does_not_fit() {
    twins! {
        events { stream Hit[2, drop] }
        main { pass { write::<Hit>, write::<Hit>, write::<Hit>, read::<Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Hit[1,2]", "Hit[4,5]"]);
        assert_eq!(game.stats()[0].dropped, 2);
    });
}

#[test]
fn a_stream_can_grow_for_a_burst_a_send_or_a_backlog() {
    fn count(hits: EventReader<Hit>, log: &mut Log) {
        log.note(hits.len());
    }
    twins! {
        resources { Gate }
        events { extern stream Hit[1, hold, grow] }
        main { pass { fill::<Hit>, count if is_open } }
    }
    on_both!(|game| {
        (0..5).for_each(|number| game.send(Hit(number)).unwrap());
        (0..9).for_each(|_| assert_frames!(game, ["100"]));
        *game.resource_mut::<Gate>() = Gate::Open;
        assert_frames!(game, ["100 1005", "100 100"]);
    });
}

#[test]
fn the_statistics_show_the_busiest_step() {
    fn burst<E: Numbered>(score: &Score, mut events: EventWriter<E>) {
        events.extend((0..score.0).map(E::new));
    }
    twins! {
        resources { Score }
        events { stream Hit[4], frame Key[4], phase Died[4], frame Flash[4] }
        main fixed(hz = 100) {
            pass { burst::<Hit>, burst::<Key>, burst::<Died> }
        }
        post { pass { burst::<Flash>, ignore::<Hit>, ignore::<Key>, ignore::<Died>, ignore::<Flash> } }
    }
    on_both!(|game| {
        for (pushes, millis) in [(1, 80), (3, 20), (2, 50), (4, 0)] {
            game.resource_mut::<Score>().0 = pushes;
            game.update(ms(millis));
        }
        let stats = game.stats();
        let steps =
            stats.iter().map(|row| row.busiest_step.map(|step| (step.pushed, step.capacity)));
        assert_eq!(steps.collect::<Vec<_>>(), [Some((3, 4)), Some((3, 4)), Some((3, 4)), None]);
    });
}

#[test]
fn the_busiest_step_warns_of_an_overflow_that_only_a_slow_frame_would_cause() {
    twins! {
        events { frame Key[1] }
        main fixed(hz = 100) { pass { write::<Key>, write::<Key>, write::<Key> } }
        post { pass { ignore::<Key> } }
    }
    on_both!(|game| {
        game.update(TICK);
        assert_eq!(
            game.stats()[0].busiest_step.map(|step| (step.pushed, step.capacity)),
            Some((3, 1))
        );
        panic_of(|| game.update(ms(30))).assert_mentions(&["`Key`"]);
    });
}

#[test]
fn the_frame_rate_decides_which_frame_events_are_dropped_but_not_which_of_a_stream() {
    twins! {
        events { frame Key[1, drop], stream Hit[1, drop] }
        main fixed(hz = 100, max_steps = 2) {
            pass { write::<Key>, write::<Key>, write::<Hit>, write::<Hit> }
            pass { ignore::<Key>, ignore::<Hit> }
        }
    }
    on_both!({
        let dropped = [(10, 4), (20, 2)].map(|(millis, frames)| {
            let mut game = Loop::new();
            (0..frames).for_each(|_| game.update(ms(millis)));
            [game.stats()[0].dropped, game.stats()[1].dropped]
        });
        assert_eq!(dropped, [[0, 4], [4, 4]]);
    });
}
