//! Which events count among those that wait, and what a channel says when they fill it.

use crate::support::*;

#[test]
fn a_frame_with_no_step_does_not_fill_the_channel() {
    fn count(keys: EventReader<Key>, score: &mut Score) {
        score.0 += u32::try_from(keys.len()).unwrap();
    }
    twins! {
        resources { Score }
        events { frame Key[4] }
        main fixed(hz = 60) { pass { count } }
        post { pass { |mut keys: EventWriter<Key>| keys.extend((0..4).map(Key)) } }
    }
    on_both!(|game| {
        for micros in [16_700, 16_700, 16_500, 16_800, 16_700] {
            game.update(Duration::from_micros(micros));
        }
        assert_eq!(game.resource::<Score>().0, 16);
    });
}

#[test]
fn events_stop_counting_when_the_phase_of_their_last_reader_ends() {
    twins! {
        resources { Gate }
        events { frame Key[2, hold] }
        pre { pass { ignore::<Key> if is_open } }
        post { pass { fill::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["2", "2", "0"]);
        *game.resource_mut::<Gate>() = Gate::Open;
        assert_frames!(game, ["2", "2"]);
    });
}

#[test]
fn the_events_of_a_skipped_fixed_phase_stop_counting_too() {
    twins! {
        states { Mode = Mode::Running }
        events { frame Key[2, drop] }
        main(Mode::Running) fixed(hz = 100) { pass { ignore::<Key> } }
        post { pass { fill::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, [0 => "2", 0 => "2", 0 => "0"]);
        game.set_state(Mode::Paused);
        assert_frames!(game, [0 => "2", 0 => "2", 0 => "2"]);
    });
}

#[test]
fn reading_changes_neither_the_limit_between_swaps_nor_what_the_host_sees() {
    twins! {
        events { extern frame Key[2] }
        pre { pass { write::<Key> } }
        main fixed(hz = 100) { pass { ignore::<Key> } }
        post { pass { fill::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["1", "1"]);
        assert_eq!(game.events::<Key>(), [Key(2), Key(0)]);
    });
}

/// Tests that a loop, given no time, overflows with a message that has these words.
macro_rules! blames {
    ($name:ident, $words:expr, $($sections:tt)+) => {
        #[test]
        fn $name() {
            twins! { resources { Gate } pre { pass { write::<Key> } } $($sections)+ }
            on_both!(|game| {
                panic_of(|| (0..2050).for_each(|_| game.update(ms(0)))).assert_mentions(&$words);
            });
        }
    };
}

fn sleeper(_: EventReader<Key>) {}

blames!(a_backlog_of_frame_events_names_its_reader, ["`Key`", "`sleeper`"],
    events { frame Key[1, hold] }
    main { pass { read::<Key>, sleeper if is_open, ignore::<Key> } }
);
blames!(a_backlog_in_a_stream_names_its_reader, ["`Key`", "`sleeper`"],
    events { stream Key[1] }
    main { pass { read::<Key>, #[hold(Key)] sleeper if is_open, ignore::<Key> } }
);
blames!(a_backlog_of_frame_events_names_its_phase, ["`Key`", "`physics`"],
    events { frame Key[1] }
    phase physics fixed(hz = 100) { pass { sleeper } }
);
blames!(a_backlog_of_phase_events_names_its_phase, ["`Key`", "`physics`"],
    events { phase Key[1] }
    phase physics fixed(hz = 100) { pass { sleeper } }
);
