//! Start-up, phases and commit points.

use crate::support::*;

#[test]
fn phases_run_where_they_are_written() {
    named_systems!(first, last);
    twins! {
        phase boot { pass { first } }
        pre { pass { a } }
        phase physics { pass { b } }
        main { pass { c } }
        post { pass { d } }
        phase render { pass { last } }
    }
    on_both!(|game| assert_frames!(game, ["first a b c d last", "first a b c d last"]));
}

#[test]
fn only_declared_phases_exist_and_each_ends_with_a_flush() {
    twins! {
        managers { Janitor }
        pre { pass { a } pass { b } }
        post {}
    }
    on_both!(|game| {
        game.start();
        game.resource_mut::<Log>().take();
        assert_frames!(game, ["a b flush flush"]);
    });
}

#[test]
fn start_up_runs_its_systems_a_flush_the_enter_hooks_and_a_flush() {
    twins! {
        events { immediate Sound[4] => [hear::<Sound>] }
        commands { Spawn[4], Damage[4] }
        managers { Janitor }
        startup { a, write::<Sound>, order::<Spawn> }
        enter(Mode::Title) { b, order::<Damage> }
        main { pass(Mode::Title) { c } }
    }
    on_both!(|game| {
        assert_eq!(game.resource_mut::<Log>().take(), "");
        assert_frames!(game, ["a Spawn(2) flush Sound(1) b Damage(3) flush c flush", "c flush"]);
    });
}

#[test]
fn start_up_runs_once_whoever_calls_it() {
    twins! {
        startup { a }
        enter(Mode::Title) { b }
        main { pass { c } }
    }
    on_both!(|game| {
        game.start();
        assert_eq!(game.resource_mut::<Log>().take(), "a b");
        game.start();
        assert_frames!(game, ["c"]);
        game.start();
        assert_frames!(game, ["c"]);
    });
}

/// Tests one commit point, with something waiting for each of its flags.
macro_rules! commit_point {
    ($name:ident: [$($commit:tt)+] => $expected:literal) => {
        #[test]
        fn $name() {
            twins! {
                states { Mode }
                events {
                    #[allow(empty_readers, lost_events)] pass Hit[4],
                    immediate Sound[4] => [hear::<Sound>],
                }
                commands { Spawn[4] }
                managers { Janitor }
                main {
                    pass { write::<Hit>, write::<Sound>, order::<Spawn>, play, a }
                    $($commit)+
                    pass { read::<Hit>, show_mode, b }
                }
            }
            on_both!(|game| {
                let log = frame!(game);
                let between = log.split_once(" a ").and_then(|(_, rest)| rest.split_once(" b "));
                assert_eq!(between.unwrap().0, $expected);
            });
        }
    };
}

commit_point!(a_bare_commit_only_swaps_pass_events: [commit] => "Hit[1] Title");
commit_point!(pass_events_only_swaps_pass_events: [commit(PassEvents)] => "Hit[1] Title");
commit_point!(flush_commands_runs_commands_then_listeners:
    [commit(FlushCommands)] => "Spawn(3) Sound(2) Hit[] Title");
commit_point!(flush_managers_runs_managers_then_listeners:
    [commit(FlushManagers)] => "flush Sound(2) Hit[] Title");
commit_point!(both_flush_flags_deliver_once_after_the_managers:
    [commit(FlushManagers | FlushCommands)] => "Spawn(3) flush Sound(2) Hit[] Title");
commit_point!(structural_is_the_swap_and_both_flushes:
    [commit(Structural)] => "Spawn(3) flush Sound(2) Hit[1] Title");
commit_point!(apply_states_flushes_before_and_after_it_switches:
    [commit(ApplyStates)] => "Spawn(3) flush Sound(2) flush Hit[] Running");
commit_point!(states_are_applied_last_however_the_flags_are_written:
    [commit(ApplyStates | Structural)] => "Spawn(3) flush Sound(2) flush Hit[1] Running");

#[test]
fn a_commit_point_runs_even_if_the_pass_before_it_did_not() {
    twins! {
        events { pass Hit[4] }
        commands { Spawn[4] }
        main {
            pass { write::<Hit>, order::<Spawn> }
            pass(Mode::Running) { a }
            commit(Structural)
            pass { read::<Hit> }
        }
    }
    on_both!(|game| assert_frames!(game, ["Spawn(2) Hit[1]"]));
}

#[test]
fn what_a_handler_pushes_at_a_commit_point_waits_for_the_next_swap() {
    twins! {
        events { pass Hit[4] }
        commands { Damage[4] => announce::<Damage, Hit> }
        main {
            pass { order::<Damage>, write::<Hit> }
            commit(Structural)
            pass { read::<Hit> }
            commit
            pass { read::<Hit> }
        }
    }
    on_both!(|game| assert_frames!(game, ["Hit[2] Hit[1]", "Hit[4] Hit[3]"]));
}

#[test]
fn what_a_phase_commit_pushes_belongs_to_the_next_phase() {
    twins! {
        events { pass Hit[4], phase Died[4] }
        commands { Damage[4] => announce::<Damage, Hit>, Spawn[4] => announce::<Spawn, Died> }
        pre { pass { order::<Damage>, order::<Spawn> } }
        main {
            commit
            pass { read::<Hit>, #[allow(empty_readers)] read::<Died> }
        }
        post { pass { read::<Died> } }
    }
    on_both!(|game| assert_frames!(game, ["Hit[1] Died[] Died[2]", "Hit[3] Died[] Died[4]"]));
}

#[test]
fn what_the_last_phase_commit_pushes_belongs_to_the_next_frames_first_phase() {
    twins! {
        events { pass Hit[4], phase Died[4] }
        commands { Damage[4] => announce::<Damage, Hit>, Spawn[4] => announce::<Spawn, Died> }
        pre { commit pass { read::<Hit> } }
        post { pass { read::<Died>, order::<Damage>, order::<Spawn> } }
    }
    on_both!(|game| assert_frames!(game, ["Hit[] Died[]", "Hit[1] Died[2]", "Hit[3] Died[4]"]));
}

#[test]
fn frame_events_swap_after_the_last_phase_commit() {
    twins! {
        events { frame Key[4] }
        commands { Spawn[4] => announce::<Spawn, Key> }
        main { pass { read::<Key>, order::<Spawn> } }
    }
    on_both!(|game| assert_frames!(game, ["Key[]", "Key[1]", "Key[2]"]));
}

#[test]
fn flushing_at_the_end_of_a_phase_lets_the_next_phase_see_a_handlers_events() {
    twins! {
        events { phase Died[4] }
        commands { Damage[4] => announce::<Damage, Died> }
        main { pass { order::<Damage> } commit(FlushCommands) }
        post { pass { read::<Died> } }
    }
    on_both!(|game| assert_frames!(game, ["Died[1]", "Died[2]"]));
}

#[test]
fn what_start_up_pushes_belongs_to_the_first_phase() {
    twins! {
        events { pass Hit[4], phase Died[4], frame Key[4] }
        startup { write::<Hit>, write::<Died>, write::<Key> }
        pre { commit pass { read::<Hit> } }
        main { pass { read::<Died>, read::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Hit[1] Died[2] Key[]", "Hit[] Died[] Key[3]", "Hit[] Died[] Key[]"]);
    });
}

#[test]
fn what_the_frames_first_state_application_pushes_belongs_to_the_first_phase() {
    twins! {
        events { pass Hit[4], phase Died[4], frame Key[4] }
        enter(Mode::Running) { write::<Hit>, write::<Died>, write::<Key> }
        pre { commit pass { read::<Hit> } }
        main { pass { read::<Died>, read::<Key> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Hit[] Died[] Key[]"]);
        game.set_state(Mode::Running);
        assert_frames!(game, ["Hit[1] Died[2] Key[]", "Hit[] Died[] Key[3]"]);
    });
}

#[test]
fn time_advances_before_states_are_applied() {
    twins! {
        enter(Mode::Running) { |log: &mut Log, time: &Time| log.note(time.elapsed().as_millis()) }
        main {}
    }
    on_both!(|game| {
        game.update(ms(10));
        game.set_state(Mode::Running);
        assert_frames!(game, [5 => "15"]);
    });
}
