//! Events declared `in` a mask of states.

use helios::{StateMask, mask};

use crate::support::*;

const IN_GAME: StateMask<Mode> = mask!(Mode::Running | Mode::Paused);

macro_rules! tests {
    ($scope:ident) => {
        mod $scope {
            use super::*;

            #[test]
            fn a_pause_loses_nothing_and_a_new_game_gets_nothing_from_the_old_one() {
                twins! {
                    states { Mode = Mode::Paused }
                    events { extern $scope Key[4, hold] in Mode::Running | Mode::Paused }
                    main(Mode::Running) fixed(hz = 100) { pass { read::<Key> } }
                }
                on_both!(|game| {
                    let modes =
                        [Mode::Paused, Mode::Running, Mode::Paused, Mode::Title, Mode::GameOver];
                    let mut logs = Vec::new();
                    for (number, mode) in (1..).zip(modes.into_iter().chain([Mode::Running; 2])) {
                        game.send(Key(number)).unwrap();
                        game.set_state(mode);
                        logs.push(frame!(game));
                    }
                    assert_eq!(logs, ["", "Key[1,2]", "", "", "", "Key[]", "Key[7]"]);
                });
            }

            #[test]
            fn they_go_after_the_exit_hooks_and_before_the_enter_hooks() {
                twins! {
                    events { $scope Hit[4, hold] in IN_GAME }
                    states { Mode }
                    exit(Mode::Title) { write::<Hit> }
                    enter(Mode::Running) { write::<Hit> }
                    main { pass { read::<Hit> if !is_even_frame } }
                }
                on_both!(|game| {
                    game.set_state(Mode::Running);
                    assert_frames!(game, ["", "Hit[2]"]);
                });
            }

            #[test]
            fn start_up_discards_nothing_and_re_entering_discards_all() {
                twins! {
                    events { extern $scope Key[4] in Mode::Title }
                    main { pass { read::<Key>, |mut next: NextState<Mode>| next.reenter() } }
                }
                on_both!(|game| {
                    game.send(Key(1)).unwrap();
                    assert_frames!(game, ["Key[1]"]);
                    game.send(Key(2)).unwrap();
                    assert_frames!(game, ["Key[]"]);
                });
            }

            #[test]
            fn setting_the_current_state_or_another_type_discards_nothing() {
                twins! {
                    states { Weather }
                    events { extern $scope Key[4] in !Mode::Running }
                    main { pass { read::<Key> } }
                }
                on_both!(|game| {
                    game.send(Key(1)).unwrap();
                    game.set_state(Mode::Title);
                    game.set_state(Weather::Rain);
                    assert_frames!(game, ["Key[1]"]);
                });
            }

            #[test]
            fn a_change_within_a_frame_discards_visible_and_pushed_events_but_no_command() {
                twins! {
                    events { extern $scope Key[4] in Mode::Title, extern $scope Hit[4] }
                    commands { Spawn[1] }
                    main {
                        pass if is_first_frame { write::<Key>, order::<Spawn>, play }
                        commit(ApplyStates)
                        pass { read::<Key>, read::<Hit> }
                    }
                }
                on_both!(|game| {
                    game.send(Key(70)).unwrap();
                    game.send(Hit(71)).unwrap();
                    assert_frames!(game, ["Spawn(2) Key[] Hit[71]"]);
                    assert_eq!(game.events::<Key>(), []);
                    assert_frames!(game, ["Key[] Hit[]"]);
                });
            }

            #[test]
            fn discarding_makes_room() {
                twins! {
                    resources { Gate }
                    events { $scope Key[2, hold] in Mode::Title }
                    main { pass { fill::<Key>, ignore::<Key> if is_open } }
                }
                on_both!(|game| {
                    assert_frames!(game, ["2", "2", "0"]);
                    game.set_state(Mode::Running);
                    assert_frames!(game, ["2", "2", "0"]);
                });
            }
        }
    };
}

tests!(frame);
tests!(stream);
