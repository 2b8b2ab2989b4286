//! Filters, requests and hooks.

use crate::support::*;

fn rain(mut next: NextState<Weather>) {
    next.set(Weather::Rain);
}

fn reenter(mut next: NextState<Mode>) {
    next.reenter();
}

#[test]
fn filters_take_unions_complements_and_constants() {
    const IN_GAME: StateMask<Mode> = mask!(Mode::Running | Mode::Paused);
    const STILL: StateMask<Mode> = mask!(!Mode::Running);
    named_systems!(any, in_game, still, outside);
    twins! {
        main {
            pass(Mode::Any) { any }
            pass(Mode::Title | Mode::GameOver) { a }
            pass(!Mode::Title) { b }
            pass(!(Mode::Title | Mode::Paused)) { c }
            pass(IN_GAME) { in_game }
            pass(STILL) { still }
            pass(!IN_GAME | Mode::Paused) { outside }
        }
    }
    on_both!(|game| {
        for (mode, expected) in [
            (Mode::Title, "any a still outside"),
            (Mode::Running, "any b c in_game"),
            (Mode::Paused, "any b in_game still outside"),
            (Mode::GameOver, "any a b c still outside"),
        ] {
            game.set_state(mode);
            assert_eq!(frame!(game), expected);
        }
    });
}

#[test]
fn every_filter_of_a_pass_and_of_its_phase_must_hold() {
    twins! {
        pre { pass(Mode::Running, Weather::Rain) { a } }
        main(!Mode::Title) { pass(Weather::Rain) { b } pass(!Mode::Paused) { c } pass { d } }
    }
    on_both!(|game| {
        for (mode, weather, expected) in [
            (Mode::Title, Weather::Rain, ""),
            (Mode::Running, Weather::Rain, "a b c d"),
            (Mode::Running, Weather::Clear, "c d"),
            (Mode::Paused, Weather::Rain, "b d"),
        ] {
            game.set_state(mode);
            game.set_state(weather);
            assert_eq!(frame!(game), expected);
        }
    });
}

#[test]
fn a_phases_filter_is_tested_by_each_pass_and_spares_its_commit_points() {
    twins! {
        states { Mode = Mode::Running }
        commands { Spawn[4] }
        pre { pass { order::<Spawn> if !is_first_frame } }
        main(Mode::Running) { pass { pause, a } commit(ApplyStates) pass { b } }
        post(Mode::Title) { commit(FlushManagers) }
        managers { Janitor }
    }
    on_both!(|game| {
        assert_frames!(game, ["flush flush flush a flush flush flush flush"]);
        assert_frames!(game, ["Spawn(1) flush flush flush flush"]);
    });
}

#[test]
fn a_state_starts_at_its_initialiser_or_else_its_default() {
    #[derive(Clone, Copy, State)]
    enum Bare {
        First,
        Second,
    }
    twins! {
        fn new(mode: Mode);
        states { Mode = mode, Bare = Bare::Second }
        main { pass(Weather::Clear, Bare::Second) { show_mode } pass(Bare::First) { a } }
    }
    on_both!({
        let mut game = Loop::new(Mode::Paused);
        assert_eq!(game.state::<Weather>(), Weather::Clear);
        assert_eq!(game.state::<Mode>(), Mode::Paused);
        assert_frames!(game, ["Paused"]);
    });
}

#[test]
fn a_request_waits_for_the_next_frame_or_apply_states() {
    twins! {
        states { Mode }
        pre { pass { show_mode, play, show_mode } commit(Structural) }
        main { pass { show_mode } commit(ApplyStates) pass { show_mode, pause } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Title Title Title Running"]);
        assert_eq!(game.state::<Mode>(), Mode::Running);
        assert_frames!(game, ["Paused Paused Paused Running"]);
    });
}

#[test]
fn the_last_request_wins_and_can_see_the_one_before() {
    fn look(log: &mut Log, next: NextState<Mode>) {
        log.note(format_args!("{:?}", next.pending()));
    }
    twins! {
        enter(Mode::Paused) { a }
        enter(Mode::Running) { b }
        main { pass { look, pause, look, play, look } commit(ApplyStates) pass { look } }
    }
    on_both!(|game| assert_frames!(game, ["None Some(Paused) Some(Running) b None"]));
}

#[test]
fn exit_hooks_see_the_old_state_and_enter_hooks_the_new_in_written_order() {
    twins! {
        enter(Mode::Running) { c, show_mode }
        exit(Mode::Title | Mode::Paused) { a, show_mode }
        enter(!Mode::Title) { d }
        exit(Mode::Title) { b }
        main {}
    }
    on_both!(|game| {
        game.set_state(Mode::Running);
        assert_frames!(game, ["a Title b c Running d", ""]);
    });
}

#[test]
fn states_are_applied_as_listed_and_then_by_first_mention() {
    #[derive(Clone, Copy, Default, State)]
    enum Level {
        #[default]
        Cave,
        Town,
    }
    named_systems!(town, cave);
    twins! {
        states { Weather }
        exit(Level::Cave) { cave }
        enter(Mode::Title) { a }
        exit(Mode::Title) { b }
        enter(Level::Town) { town }
        enter(Weather::Any) { c }
        enter(Weather::Rain) { d, show_mode }
        main {}
    }
    on_both!(|game| {
        assert_frames!(game, ["c a"]);
        game.set_state(Mode::Running);
        game.set_state(Level::Town);
        game.set_state(Weather::Rain);
        assert_frames!(game, ["cave b d Running town"]);
    });
}

#[test]
fn a_request_made_by_a_hook_waits_for_the_next_application() {
    twins! {
        states { Mode, Weather }
        enter(Mode::Running) { a, pause, rain }
        exit(Mode::Running) { b }
        enter(Mode::Paused) { c }
        enter(Weather::Rain) { d }
        main { pass { show_mode } commit(ApplyStates) pass { show_mode } }
    }
    on_both!(|game| {
        game.set_state(Mode::Running);
        assert_frames!(game, ["a Running b c d Paused"]);
    });
}

#[test]
fn a_request_made_in_start_up_is_applied_by_the_first_frame() {
    twins! {
        startup { play }
        enter(Mode::Title) { a }
        exit(Mode::Title) { b }
        main { pass { show_mode } }
    }
    on_both!(|game| {
        game.start();
        assert_eq!(game.state::<Mode>(), Mode::Title);
        assert_frames!(game, ["a b Running"]);
    });
}

#[test]
fn a_hook_runs_only_at_its_masks_boundary_and_its_commands_run_before_any_pass() {
    twins! {
        commands { Spawn[1] }
        enter(Mode::Running | Mode::Paused) { order::<Spawn> }
        exit(Mode::Running | Mode::Paused) { b }
        main { pass(Mode::Running) { a } }
    }
    on_both!(|game| {
        for (mode, expected) in [
            (Mode::Title, ""),
            (Mode::Running, "Spawn(1) a"),
            (Mode::Paused, ""),
            (Mode::Running, "a"),
            (Mode::GameOver, "b"),
            (Mode::Paused, "Spawn(2)"),
        ] {
            game.set_state(mode);
            assert_eq!(frame!(game), expected);
        }
    });
}

#[test]
fn setting_the_current_state_cancels_a_request_and_runs_no_hook_or_flush() {
    twins! {
        states { Mode = Mode::Running }
        managers { Janitor }
        enter(Mode::Any) { a }
        exit(Mode::Running) { b }
        main { pass { pause, play } commit(ApplyStates) pass { show_mode } }
    }
    on_both!(|game| assert_frames!(game, ["flush a flush Running flush", "Running flush"]));
}

#[test]
fn reentering_runs_every_hook_whose_mask_has_the_state_and_then_a_flush() {
    twins! {
        managers { Janitor }
        enter(Mode::Title | Mode::Paused) { a }
        enter(Mode::Running) { d }
        exit(Mode::Any) { b }
        exit(Mode::Title) { c }
        exit(!Mode::Title) { d }
        main { pass { reenter if is_first_frame } }
    }
    on_both!(|game| assert_frames!(game, ["flush a flush flush", "b c a flush flush", "flush"]));
}

#[test]
fn the_last_of_a_set_and_a_reenter_wins() {
    twins! {
        enter(Mode::Title) { a }
        enter(Mode::Running) { b }
        main {
            pass { play, reenter }
            commit(ApplyStates)
            pass { reenter, play }
            commit(ApplyStates)
        }
    }
    on_both!(|game| assert_frames!(game, ["a a b"]));
}

#[test]
fn a_state_may_have_sixty_four_variants_and_any_discriminants() {
    macro_rules! wide {
        ($($variant:ident)+) => {
            #[derive(Clone, Copy, State)]
            enum Wide { First = -7, $($variant,)+ Last = 4000 }
            const MIDDLE: [Wide; 62] = [$(Wide::$variant),+];
        };
    }
    wide!(A0 A1 A2 A3 A4 A5 A6 A7 A8 A9 B0 B1 B2 B3 B4 B5 B6 B7 B8 B9 C0 C1 C2 C3 C4 C5 C6 C7 C8 C9
          D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 E0 E1 E2 E3 E4 E5 E6 E7 E8 E9 F0 F1 F2 F3 F4 F5 F6 F7 F8 F9
          G0 G1);
    twins! {
        states { Wide = Wide::Last }
        main { pass(Wide::Last) { a } pass(!Wide::First) { b } pass(Wide::Any) { c } }
    }
    on_both!(|game| {
        assert_frames!(game, ["a b c"]);
        for state in MIDDLE {
            game.set_state(state);
            assert_frames!(game, ["b c"]);
        }
        game.set_state(Wide::First);
        assert_frames!(game, ["c"]);
    });
}
