//! Frame events declared with `hold`.

use crate::support::*;

#[test]
fn held_events_wait_for_a_skipped_reader_and_leave_the_others_alone() {
    twins! {
        resources { Gate }
        events { #[allow(repeated_events)] frame Key[8, hold] }
        main { pass { read::<Key>, read::<Key> if is_open, write::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Key[]", "Key[1]", "Key[2]", "Key[3]", "Key[4]"]);
        *game.resource_mut::<Gate>() = Gate::Open;
        assert_frames!(game, ["Key[5] Key[1,2,3,4,5]", "Key[6] Key[6]"]);
    });
}

#[test]
fn each_held_reader_keeps_its_own_place() {
    twins! {
        events { #[allow(repeated_events)] frame Key[4, hold] }
        pre { pass if is_even_frame { a, read::<Key> } }
        post { pass if !is_even_frame { b, read::<Key> } pass { write::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["a Key[]", "b Key[1]", "a Key[1,2]", "b Key[2,3]", "a Key[3,4]"]);
    });
}

#[test]
fn held_events_wait_behind_pass_and_phase_filters() {
    twins! {
        events { #[allow(repeated_events)] extern frame Key[4, hold] }
        pre { pass(Mode::Running) { read::<Key> } }
        main(Mode::Running) fixed(hz = 100) { pass { read::<Key> } }
        post(Mode::Running) { pass { read::<Key> } }
    }
    on_both!(|game| {
        for number in 1..=3 {
            game.send(Key(number)).unwrap();
            assert_frames!(game, [""]);
        }
        game.set_state(Mode::Running);
        assert_frames!(game, [20 => "Key[1,2,3] Key[1,2,3] Key[] Key[1,2,3]"]);
        assert_frames!(game, ["Key[] Key[] Key[]"]);
    });
}

#[test]
fn a_condition_is_one_held_reader_in_each_pass() {
    fn peek(log: &mut Log, keys: EventReader<Key>) -> bool {
        log.batch(&keys);
        true
    }
    twins! {
        events { frame Key[4, hold] }
        main {
            pass { a if peek, b if peek, write::<Key> }
            pass if is_even_frame { c if peek }
        }
    }
    on_both!(|game| {
        assert_frames!(game, ["Key[] a b Key[] c", "Key[1] a b", "Key[2] a b Key[1,2] c"]);
    });
}

#[test]
fn a_held_reader_that_never_runs_fills_the_channel_and_loses_nothing_accepted() {
    twins! {
        resources { Gate }
        events { extern frame Key[3, hold] }
        main { pass { read::<Key> if is_open } }
    }
    on_both!(|game| {
        let mut accepted = Vec::new();
        for number in 0..20 {
            if game.send(Key(number)).is_ok() {
                accepted.push(Key(number));
            }
            game.update(TICK);
        }
        assert!((3..=6).contains(&accepted.len()), "{accepted:?}");

        let mut expected = Log::default();
        expected.batch(&accepted);
        *game.resource_mut::<Gate>() = Gate::Open;
        assert_eq!(frame!(game), expected.take());
        game.send(Key(99)).unwrap();
        assert_frames!(game, ["Key[99]"]);
    });
}

#[test]
fn a_growing_channel_holds_any_number() {
    twins! {
        resources { Gate }
        events { frame Key[1, hold, grow] }
        main { pass { read::<Key> if is_open, write::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["", "", "", "", "", "", "", "", ""]);
        *game.resource_mut::<Gate>() = Gate::Open;
        assert_frames!(game, ["Key[1,2,3,4,5,6,7,8,9]", "Key[10]"]);
    });
}

#[test]
fn a_backed_up_channel_counts_every_event_that_it_drops() {
    fn total(keys: EventReader<Key>, score: &mut Score) {
        assert!(keys.is_sorted_by_key(|key| key.0) && keys[0] == Key(1));
        score.0 += u32::try_from(keys.len()).unwrap();
    }
    twins! {
        resources { Gate, Score }
        events { frame Key[2, hold, drop] }
        main { pass { total if is_open, write::<Key> if !is_open } }
    }
    on_both!(|game| {
        (0..20).for_each(|_| game.update(TICK));
        *game.resource_mut::<Gate>() = Gate::Open;
        game.update(TICK);
        assert_eq!(u64::from(game.resource::<Score>().0) + game.stats()[0].dropped, 20);
    });
}
