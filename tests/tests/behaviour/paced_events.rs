//! What a paused pace does to the readers in its phase.

use helios::Pace;

use crate::support::*;

macro_rules! tests {
    ($scope:ident) => {
        mod $scope {
            use super::*;

            #[test]
            fn input_does_not_pile_up_in_a_pause() {
                twins! {
                    events { extern $scope Key[1] }
                    main fixed(hz = 100, pace = Sim) { pass { read::<Key> } }
                }
                on_both!(|game| {
                    game.resource_mut::<Pace<Sim>>().pause();
                    for number in 1..9 {
                        game.send(Key(number)).unwrap();
                        assert_frames!(game, [""]);
                    }
                    game.send(Key(9)).unwrap();
                    game.resource_mut::<Pace<Sim>>().single_step();
                    assert_frames!(game, ["Key[9]"]);
                });
            }

            #[test]
            fn pausing_and_single_stepping_do_not_change_the_simulation() {
                twins! {
                    events { $scope Hit[1] }
                    main fixed(hz = 100, pace = Sim) { pass { read::<Hit>, write::<Hit> } }
                    post { pass { ignore::<Hit> } }
                }
                on_both!(|game| {
                    assert_frames!(game, ["Hit[]"]);
                    game.resource_mut::<Pace<Sim>>().pause();
                    assert_frames!(game, ["", "", ""]);
                    game.resource_mut::<Pace<Sim>>().single_step();
                    assert_frames!(game, ["Hit[1]", "", ""]);
                    game.resource_mut::<Pace<Sim>>().resume();
                    assert_frames!(game, ["Hit[2]", "Hit[3]"]);
                });
            }

            #[test]
            fn a_handler_counts_as_inside_if_only_the_phase_pushes_its_command() {
                twins! {
                    events { $scope Hit[1] }
                    commands { Spawn[1] => announce::<Spawn, Hit> }
                    main fixed(hz = 100, pace = Sim) { pass { read::<Hit>, order::<Spawn> } }
                    post { pass { b } }
                }
                on_both!(|game| {
                    assert_frames!(game, ["Hit[] b"]);
                    game.resource_mut::<Pace<Sim>>().pause();
                    assert_frames!(game, ["b", "b"]);
                    game.resource_mut::<Pace<Sim>>().resume();
                    assert_frames!(game, ["Hit[1] b"]);
                });
            }

            #[test]
            fn the_host_managers_and_hooks_count_as_outside() {
                twins! {
                    events {
                        #[allow(lost_events)] extern $scope Key[1],
                        #[allow(lost_events)] $scope Hit[1],
                        #[allow(lost_events)] $scope Died[1],
                    }
                    managers { |_: EventWriter<Hit>| () }
                    enter(Mode::GameOver) { write::<Died> }
                    main fixed(hz = 100, pace = Sim) {
                        pass { read::<Key>, read::<Hit>, read::<Died> }
                        pass { write::<Key>, write::<Hit>, write::<Died> }
                    }
                }
                on_both!(|game| {
                    assert_frames!(game, ["Key[] Hit[] Died[]", "Key[1] Hit[2] Died[3]"]);
                    game.resource_mut::<Pace<Sim>>().pause();
                    assert_frames!(game, [""]);
                    game.resource_mut::<Pace<Sim>>().resume();
                    assert_frames!(game, ["Key[] Hit[] Died[]"]);
                });
            }

            #[test]
            fn a_failing_filter_skips_the_readers_of_a_paused_phase() {
                twins! {
                    events { #[allow(lost_events)] $scope Hit[1] }
                    main(Mode::Title) fixed(hz = 100, pace = Sim) { pass { read::<Hit>, write::<Hit> } }
                }
                on_both!(|game| {
                    assert_frames!(game, ["Hit[]"]);
                    game.resource_mut::<Pace<Sim>>().pause();
                    game.set_state(Mode::Paused);
                    assert_frames!(game, [""]);
                    game.resource_mut::<Pace<Sim>>().resume();
                    game.set_state(Mode::Title);
                    assert_frames!(game, ["Hit[]"]);
                });
            }

            #[test]
            fn a_held_reader_keeps_its_input_through_a_pause_and_a_new_step() {
                twins! {
                    events { extern $scope Key[4] }
                    main fixed(hz = 100, pace = Sim) {
                        pass { #[hold(Key)] read_as::<'a', Key>, read_as::<'b', Key> }
                    }
                }
                on_both!(|game| {
                    game.resource_mut::<Pace<Sim>>().pause();
                    game.send(Key(1)).unwrap();
                    assert_frames!(game, [""]);
                    game.resource_mut::<Pace<Sim>>().resume();
                    game.send(Key(2)).unwrap();
                    assert_frames!(game, [0 => ""]);
                    game.resource_mut::<Pace<Sim>>().set_hz(50);
                    assert_frames!(game, ["", "a Key[1,2] b Key[2]"]);
                });
            }
        }
    };
}

tests!(frame);
tests!(stream);

#[test]
fn a_phase_event_that_comes_round_to_its_own_phase_outlasts_a_pause() {
    twins! {
        events { phase Died[1] }
        main fixed(hz = 100, pace = Sim) { pass { read::<Died>, write::<Died> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Died[]"]);
        game.resource_mut::<Pace<Sim>>().pause();
        assert_frames!(game, ["", ""]);
        game.resource_mut::<Pace<Sim>>().resume();
        assert_frames!(game, ["Died[1]"]);
    });
}
