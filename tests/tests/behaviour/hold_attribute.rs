//! `#[hold(E)]`, which holds events for some readers alone.

use crate::support::*;

macro_rules! tests {
    ($scope:ident) => {
        mod $scope {
            use super::*;

            /// Sends a key while the game is not running, and another as it begins to.
            macro_rules! resumes_with {
                ($log:literal) => {
                    on_both!(|game| {
                        game.send(Key(1)).unwrap();
                        assert_frames!(game, ["", ""]);
                        game.send(Key(2)).unwrap();
                        game.set_state(Mode::Running);
                        assert_frames!(game, [$log]);
                    })
                };
            }

            #[test]
            fn an_entry_holds_for_itself_and_its_condition() {
                twins! {
                    events { extern $scope Key[4] }
                    main(Mode::Running) {
                        pass { #[hold(Key)] read_as::<'a', Key> if peek::<Key>, read_as::<'b', Key> }
                    }
                }
                resumes_with!("? Key[1,2] a Key[1,2] b Key[2]");
            }

            #[test]
            fn a_pass_holds_for_its_systems_and_its_condition() {
                twins! {
                    events { extern $scope Key[4] }
                    main(Mode::Running) {
                        #[hold(Key)]
                        pass if peek::<Key> { read_as::<'a', Key> }
                        pass { read_as::<'b', Key> }
                    }
                }
                resumes_with!("? Key[1,2] a Key[1,2] b Key[2]");
            }

            #[test]
            fn a_phase_holds_for_all_its_passes() {
                twins! {
                    events { extern $scope Key[4] }
                    #[hold(Key)]
                    main(Mode::Running) fixed(hz = 100) {
                        pass { read_as::<'a', Key> }
                        pass { read_as::<'b', Key> }
                    }
                    post(Mode::Running) { pass { read_as::<'c', Key> } }
                }
                resumes_with!("a Key[1,2] b Key[1,2] c Key[2]");
            }

            #[test]
            fn one_reader_of_a_fixed_phase_can_be_held() {
                twins! {
                    events { extern $scope Key[4] }
                    main(Mode::Running) fixed(hz = 100) {
                        pass { read_as::<'a', Key>, #[hold(Key)] read_as::<'b', Key> }
                    }
                }
                resumes_with!("a Key[2] b Key[1,2]");
            }

            #[test]
            fn it_can_be_repeated_and_disabled() {
                twins! {
                    events { extern $scope Key[4] }
                    main(Mode::Running) {
                        #[cfg_attr(test, hold(Key))]
                        pass { #[hold(Key)] read_as::<'a', Key>, read_as::<'b', Key> }
                        pass { #[cfg_attr(not(test), hold(Key, Missing))] read_as::<'c', Key> }
                    }
                }
                resumes_with!("a Key[1,2] b Key[1,2] c Key[2]");
            }

            #[test]
            fn only_the_named_events_are_held() {
                fn all(log: &mut Log, events: (EventReader<Key>, EventReader<Hit>, EventReader<Died>)) {
                    log.batch(&events.0);
                    log.batch(&events.1);
                    log.batch(&events.2);
                }
                twins! {
                    events { extern $scope Key[1], extern $scope Hit[1], extern $scope Died[1] }
                    main { pass { #[hold(Key, Died)] all if !is_first_frame } }
                }
                on_both!(|game| {
                    game.send(Key(1)).unwrap();
                    game.send(Hit(2)).unwrap();
                    game.send(Died(3)).unwrap();
                    assert_frames!(game, ["", "Key[1] Hit[] Died[3]"]);
                });
            }

            #[test]
            fn a_skipped_reader_that_is_not_held_blocks_nobody() {
                twins! {
                    events { extern $scope Key[1] }
                    main { pass { #[hold(Key)] read::<Key> } pass(Mode::Paused) { ignore::<Key> } }
                }
                on_both!(|game| for number in 0..9 {
                    game.send(Key(number)).unwrap();
                    assert_eq!(frame!(game), format!("Key[{number}]"));
                });
            }

            #[test]
            fn a_held_reader_that_does_not_run_starves_the_others() {
                twins! {
                    resources { Gate }
                    events { extern $scope Key[1] }
                    main { pass { read::<Key>, #[hold(Key)] ignore::<Key> if is_open } }
                }
                on_both!(|game| {
                    let logs = [1, 2, 3].map(|number| (game.send(Key(number)).is_ok(), frame!(game)));
                    assert_eq!(logs.each_ref().map(|log| log.0), [true, true, false]);
                    assert_eq!(logs.map(|log| log.1), ["Key[1]", "Key[2]", "Key[]"]);
                });
            }
        }
    };
}

tests!(frame);
tests!(stream);
