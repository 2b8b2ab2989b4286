//! The steps of one application of states: the old states end before any new one begins.

use crate::support::*;

fn show_both(log: &mut Log, mode: &Mode, weather: &Weather) {
    log.note(format_args!("{mode:?}/{weather:?}"));
}

#[test]
fn every_exit_hook_sees_the_old_states_and_every_enter_hook_the_new() {
    twins! {
        exit(Mode::Title) { show_both }
        enter(Mode::Running) { show_both }
        exit(Weather::Clear) { show_both }
        enter(Weather::Rain) { show_both }
        main {}
    }
    on_both!(|game| {
        game.set_state(Mode::Running);
        game.set_state(Weather::Rain);
        assert_frames!(game, ["Title/Clear Title/Clear Running/Rain Running/Rain"]);
    });
}

#[test]
fn commands_run_before_the_exit_hooks_and_again_before_the_enter_hooks() {
    twins! {
        commands { Spawn[1], Damage[1] }
        exit(Mode::Title) { show_mode, order::<Damage> }
        enter(Mode::Running) { show_mode }
        main { pass(Mode::Title) { order::<Spawn>, play } commit(ApplyStates) }
    }
    on_both!(|game| assert_frames!(game, ["Spawn(1) Title Damage(2) Running"]));
}

#[test]
fn a_change_with_no_work_waiting_has_one_flush() {
    twins! {
        managers { Janitor }
        enter(Mode::Running) { show_mode }
        main { pass(Mode::Title) { play } commit(ApplyStates) }
    }
    on_both!(|game| assert_frames!(game, ["flush flush Running flush flush"]));
}

#[test]
fn the_managers_catch_up_with_handlers_before_the_exit_hooks() {
    twins! {
        commands { Spawn[1] }
        managers { Janitor }
        exit(Mode::Title) { show_mode }
        main { pass(Mode::Title) { order::<Spawn>, play } commit(FlushCommands | ApplyStates) }
    }
    on_both!(|game| assert_frames!(game, ["flush flush Spawn(1) flush Title flush flush"]));
}

#[test]
fn what_the_host_has_submitted_runs_first_in_the_new_state() {
    fn place(spawn: Spawn, log: &mut Log, mode: &Mode) {
        log.note(format_args!("{spawn:?}@{mode:?}"));
    }
    twins! {
        commands { extern Spawn[4] => place }
        exit(Mode::Title) { order::<Spawn> }
        enter(Mode::Running) { order::<Spawn> }
        main {}
    }
    on_both!(|game| {
        assert_frames!(game, [""]);
        game.submit(Spawn(8)).unwrap();
        game.submit(Spawn(9)).unwrap();
        game.set_state(Mode::Running);
        assert_frames!(game, ["Spawn(1)@Title Spawn(8)@Running Spawn(9)@Running Spawn(2)@Running"]);
    });
}

#[test]
fn in_discards_what_the_flushes_of_the_change_have_pushed() {
    twins! {
        events { stream Hit[4] in Mode::Title }
        commands { Spawn[1] => announce::<Spawn, Hit> }
        exit(Mode::Title) { order::<Spawn> }
        main { pass { read::<Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Hit[]"]);
        game.set_state(Mode::Running);
        assert_frames!(game, ["Hit[]"]);
    });
}
