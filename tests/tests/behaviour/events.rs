//! When pass, phase and frame events are visible.

use crate::support::*;

fn echo<E: Numbered>(log: &mut Log, seen: EventReader<E>, mut copies: EventWriter<E>) {
    for event in seen {
        copies.push(E::new(event.number() * 10));
    }
    log.batch(&seen);
}

#[test]
fn a_pass_event_is_visible_from_one_commit_to_the_next() {
    twins! {
        events { #[allow(repeated_events)] pass Hit[4] }
        main {
            pass { write::<Hit>, #[allow(empty_readers)] read::<Hit> }
            commit
            pass { read::<Hit> }
            commit(FlushCommands | FlushManagers | ApplyStates)
            pass { read::<Hit> }
            commit
            pass { #[allow(empty_readers)] read::<Hit> }
        }
    }
    on_both!(|game| {
        assert_frames!(game, ["Hit[] Hit[1] Hit[1] Hit[]", "Hit[] Hit[2] Hit[2] Hit[]"]);
    });
}

#[test]
fn a_phases_end_clears_visible_and_pending_pass_events() {
    twins! {
        events { #[allow(empty_readers, lost_events)] pass Hit[4] }
        pre { pass { write::<Hit> } commit pass { read::<Hit>, write::<Hit> } }
        main { pass { read::<Hit> } commit pass { read::<Hit> } }
    }
    on_both!(|game| assert_frames!(game, ["Hit[1] Hit[] Hit[]", "Hit[3] Hit[] Hit[]"]));
}

#[test]
fn every_reader_sees_every_writers_events_in_push_order() {
    twins! {
        events { #[allow(repeated_events)] pass Hit[4] }
        main {
            pass { write::<Hit>, |mut hits: EventWriter<Hit>| hits.extend([Hit(8), Hit(7)]) }
            pass { write::<Hit> }
            commit
            pass { read::<Hit>, read::<Hit> }
        }
    }
    on_both!(|game| assert_frames!(game, ["Hit[1,8,7,2] Hit[1,8,7,2]"]));
}

#[test]
fn a_phase_event_is_visible_throughout_the_next_phase_only() {
    twins! {
        events { #[allow(empty_readers, repeated_events)] phase Died[4] }
        pre { pass { write::<Died> } commit(Structural) pass { read::<Died> } }
        main { pass { read::<Died> } commit(Structural) pass { read::<Died> } }
        post { pass { read::<Died> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Died[] Died[1] Died[1] Died[]", "Died[] Died[2] Died[2] Died[]"]);
    });
}

#[test]
fn the_last_phases_events_reach_the_next_frames_first() {
    twins! {
        events { phase Died[4] }
        pre { pass { read::<Died> } }
        post { pass { write::<Died> } }
    }
    on_both!(|game| assert_frames!(game, ["Died[]", "Died[1]", "Died[2]"]));
}

#[test]
fn a_frame_event_is_visible_throughout_the_next_frame_only() {
    twins! {
        events { #[allow(repeated_events)] frame Key[4] }
        pre { pass { read::<Key> } }
        main { pass { write::<Key> if is_first_frame } commit(Structural) }
        post { pass { read::<Key> } }
    }
    on_both!(|game| assert_frames!(game, ["Key[] Key[]", "Key[1] Key[1]", "Key[] Key[]"]));
}

#[test]
fn copies_that_a_reader_pushes_arrive_after_the_next_swap() {
    twins! {
        events { #[allow(lost_events)] pass Hit[2] }
        main {
            pass { write::<Hit>, write::<Hit> }
            commit
            pass { echo::<Hit> }
            commit
            pass { read::<Hit> }
        }
    }
    on_both!(|game| assert_frames!(game, ["Hit[1,2] Hit[10,20]", "Hit[3,4] Hit[30,40]"]));
}

#[test]
fn a_reader_may_push_copies_in_every_other_kind_of_channel() {
    twins! {
        events { phase Died[1], frame Key[1, grow], frame Hit[1, hold] }
        startup { write::<Died>, write::<Key>, write::<Key>, write::<Hit> }
        main { pass { echo::<Died>, echo::<Key>, echo::<Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Died[] Key[] Hit[]", "Died[1] Key[2,3] Hit[4]"]);
        assert_frames!(game, ["Died[10] Key[20,30] Hit[40]"]);
    });
}

#[test]
fn a_skipped_reader_misses_pass_and_phase_events() {
    twins! {
        events { pass Hit[1], phase Died[1] }
        pre { pass { write::<Died> } }
        main {
            pass { write::<Hit> }
            commit
            pass if is_even_frame { read::<Died>, read::<Hit> }
        }
    }
    on_both!(|game| assert_frames!(game, ["Died[1] Hit[2]", "", "Died[5] Hit[6]"]));
}

#[test]
fn a_skipped_reader_resumes_with_only_the_newest_frame_events() {
    twins! {
        resources { Gate }
        events { frame Key[1] }
        main { pass { read::<Key> if is_open, write::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["", "", "", "", ""]);
        *game.resource_mut::<Gate>() = Gate::Open;
        assert_frames!(game, ["Key[5]", "Key[6]"]);
    });
}

#[test]
fn a_condition_reads_events_without_taking_them() {
    fn any_hits(hits: EventReader<Hit>) -> bool {
        !hits.is_empty()
    }
    twins! {
        events { pass Hit[4] }
        main {
            pass { write::<Hit> if is_even_frame }
            commit
            pass if any_hits { a }
            pass { read::<Hit> if any_hits, b if !any_hits }
        }
    }
    on_both!(|game| assert_frames!(game, ["a Hit[1]", "b", "a Hit[2]"]));
}

#[test]
fn one_key_press_pauses_and_does_not_resume() {
    fn pressed(keys: EventReader<Key>) -> bool {
        !keys.is_empty()
    }
    twins! {
        states { Mode = Mode::Running }
        events { extern frame Key[4] }
        pre { pass(Mode::Running) { pause if pressed } }
        post { pass(Mode::Paused) { play if pressed } pass { show_mode } }
    }
    on_both!(|game| {
        game.send(Key(1)).unwrap();
        assert_frames!(game, ["Running", "Paused", "Paused"]);
        game.send(Key(1)).unwrap();
        assert_frames!(game, ["Paused", "Running", "Running"]);
    });
}

#[test]
fn a_frame_event_crosses_a_change_of_state() {
    twins! {
        states { Mode = Mode::Running }
        events { frame Died[4] }
        main {
            pass(Mode::Running) {
                write::<Died>,
                |mut next: NextState<Mode>| next.set(Mode::GameOver),
            }
            pass(Mode::GameOver) { read::<Died> }
        }
    }
    on_both!(|game| assert_frames!(game, ["", "Died[1]", "Died[]"]));
}

#[test]
fn a_pass_event_crosses_a_state_application() {
    twins! {
        events { pass Hit[4] }
        main {
            pass(Mode::Title) { write::<Hit>, play }
            commit(PassEvents | ApplyStates)
            pass(Mode::Running) { read::<Hit> }
        }
    }
    on_both!(|game| assert_frames!(game, ["Hit[1]", "Hit[]"]));
}
