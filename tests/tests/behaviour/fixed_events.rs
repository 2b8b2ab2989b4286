//! Events into, within and out of fixed phases.

use crate::support::*;

#[test]
fn a_frame_event_waits_for_the_first_step_and_is_seen_once_outside() {
    twins! {
        events { #[allow(repeated_events)] extern frame Key[4] }
        main fixed(hz = 100) { pass { read::<Key> } }
        post { pass { a, read::<Key> } }
    }
    on_both!(|game| {
        game.send(Key(1)).unwrap();
        assert_frames!(game, [0 => "a Key[1]", 0 => "a Key[]", 30 => "Key[1] Key[] Key[] a Key[]"]);
    });
}

#[test]
fn a_frame_event_is_seen_by_the_first_step_that_begins_after_its_push() {
    twins! {
        events { #[allow(repeated_events)] frame Key[4] }
        pre { pass { write::<Key> } }
        main fixed(hz = 100) { pass { write::<Key> } commit(Structural) pass { read::<Key> } }
        post { pass { a, read::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, [20 => "Key[1] Key[2] a Key[]", 10 => "Key[3,4] a Key[1,2,3]"]);
    });
}

#[test]
fn the_previous_phases_events_gather_until_a_step_runs() {
    twins! {
        events { phase Died[4] }
        pre { pass { write::<Died> } }
        main fixed(hz = 100) { pass { read::<Died> } }
    }
    on_both!(|game| {
        assert_frames!(game, [0 => "", 0 => "", 20 => "Died[1,2,3] Died[]", 10 => "Died[4]"]);
    });
}

#[test]
fn a_fixed_reader_gets_only_the_previous_phases_events() {
    twins! {
        events { phase Died[4] }
        pre { pass { read::<Died>, write::<Died> } }
        main fixed(hz = 100) { pass { read::<Died>, write::<Died> } }
        post { pass { read::<Died>, write::<Died> } }
    }
    on_both!(|game| {
        assert_frames!(game, [0 => "Died[] Died[]", 20 => "Died[2] Died[1,3] Died[] Died[4,5]"]);
        assert_frames!(game, [0 => "Died[6] Died[]", 10 => "Died[8] Died[7,9] Died[10]"]);
    });
}

#[test]
fn a_step_begins_without_pass_events() {
    twins! {
        events { #[allow(empty_readers, lost_events)] pass Hit[2] }
        commands { Damage[1] => announce::<Damage, Hit> }
        pre { pass { order::<Damage> } }
        main fixed(hz = 100) {
            pass { read::<Hit>, write::<Hit> }
            commit
            pass { read::<Hit>, order::<Damage> }
        }
        post { commit pass { a, read::<Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, [20 => "Hit[] Hit[2] Hit[] Hit[4] a Hit[]", 0 => "a Hit[]"]);
    });
}

#[test]
fn what_a_steps_flush_pushes_reaches_the_next_phase() {
    twins! {
        events { phase Died[1] }
        commands { Damage[1] => announce::<Damage, Died> }
        main fixed(hz = 100) { pass { order::<Damage> } }
        post { pass { read::<Died> } }
    }
    on_both!(|game| assert_frames!(game, [30 => "Died[1,2,3]", 0 => "Died[]"]));
}

#[test]
fn a_reader_that_is_skipped_in_a_step_misses_that_steps_events() {
    twins! {
        resources { Gate }
        events { phase Died[4], frame Key[4] }
        pre { pass { write::<Died>, write::<Key> } }
        main fixed(hz = 100) {
            pass if is_open { read::<Died>, read::<Key> }
            pass { |gate: &mut Gate| *gate = Gate::Open }
        }
    }
    on_both!(|game| assert_frames!(game, [20 => "Died[] Key[]", 10 => "Died[3] Key[4]"]));
}

#[test]
fn a_long_pause_neither_overflows_nor_leaves_stale_events() {
    twins! {
        states { Mode = Mode::Paused }
        events { #[allow(repeated_events)] extern frame Key[1], phase Died[1] }
        pre { pass { read::<Key>, write::<Died> } }
        main(Mode::Running) fixed(hz = 100) { pass { read::<Key>, read::<Died> } }
        post fixed(hz = 100) { pass(Mode::Running) { read::<Key> } }
    }
    on_both!(|game| {
        for number in 0..1_000 {
            game.send(Key(number)).unwrap();
            assert_eq!(frame!(game), format!("Key[{number}]"));
        }
        game.set_state(Mode::Running);
        assert_frames!(game, ["Key[] Key[] Died[1001] Key[]"]);
    });
}

#[test]
fn each_fixed_phase_sees_a_frame_event_at_its_own_pace() {
    twins! {
        events { #[allow(repeated_events)] frame Key[4] }
        pre { pass { write::<Key> } }
        main fixed(hz = 100) { pass { read::<Key> } }
        post fixed(hz = 50) { pass { a, read::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Key[1]", "Key[2] a Key[1,2]", "Key[3]", "Key[4] a Key[3,4]"]);
    });
}

#[test]
fn a_fixed_phase_alone_gets_its_own_phase_events_in_a_later_frame() {
    twins! {
        events { phase Died[1] }
        main fixed(hz = 100) { pass { read::<Died>, write::<Died> } }
    }
    on_both!(|game| {
        assert_frames!(game, [20 => "Died[] Died[]", 0 => "", 20 => "Died[1,2] Died[]"]);
    });
}

#[test]
fn what_is_pushed_before_the_first_frame_reaches_its_first_step() {
    twins! {
        events { extern frame Key[4] }
        startup { write::<Key> }
        enter(Mode::Title) { write::<Key> }
        main fixed(hz = 100) { pass { read::<Key> } }
    }
    on_both!(|game| assert_frames!(game, [20 => "Key[1,2] Key[]", 10 => "Key[]"]));
}

#[test]
fn a_fixed_reader_gets_sent_and_pushed_events_in_the_order_of_their_arrival() {
    twins! {
        events { extern frame Key[4] }
        startup { write::<Key> }
        main fixed(hz = 100) { pass { read::<Key> } }
        post { pass { write::<Key> } }
    }
    on_both!(|game| {
        game.send(Key(70)).unwrap();
        assert_frames!(game, [0 => ""]);
        game.send(Key(71)).unwrap();
        assert_frames!(game, ["Key[70,1,2,71]", "Key[3]"]);
    });
}

#[test]
fn an_event_sent_after_start_up_neither_hides_nor_repeats_start_ups_own() {
    twins! {
        events { #[allow(repeated_events)] extern frame Key[4] }
        startup { write::<Key> }
        main fixed(hz = 100) { pass { read::<Key> } }
        post { pass { a, read::<Key> } }
    }
    on_both!(|game| {
        game.start();
        game.send(Key(70)).unwrap();
        assert_eq!(game.events::<Key>(), [Key(70)]);
        let first = frame!(game);
        assert!(["Key[1,70] a Key[70]", "Key[70,1] a Key[70]"].contains(&&*first), "{first}");
        assert_frames!(game, ["Key[] a Key[1]", "Key[] a Key[]"]);
    });
}
