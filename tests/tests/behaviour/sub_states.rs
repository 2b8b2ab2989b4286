//! States that exist only while another is in a mask.

use helios::{AnyLoop, Local, Transition};

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq, State)]
enum Menu {
    Closed,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, State)]
enum Tab {
    Map,
    Items,
}

fn show<S: State + std::fmt::Debug, const SIGN: char>(change: Transition<S>, log: &mut Log) {
    let name = |side: Option<S>| side.map_or_else(String::new, |state| format!("{state:?}"));
    log.note(format_args!("{SIGN}{}>{}", name(change.from()), name(change.to())));
}

fn reenter(mut mode: NextState<Mode>) {
    mode.reenter();
}

// Each sub-state is listed before its parent, so that the order of hooks owes nothing to the list's.
twins! {
    states {
        Tab = Tab::Map in Menu::Open,
        Menu = Menu::Closed in Mode::Running | Mode::Paused,
    }
    exit(Mode::Any) { show::<Mode, '-'> }
    exit(Mode::Title) { show::<Mode, '-'> }
    enter(Mode::Running) { show::<Mode, '+'> }
    exit(Menu::Any) { show::<Menu, '-'> }
    enter(Menu::Any) { show::<Menu, '+'> }
    exit(Tab::Any) { show::<Tab, '-'> }
    enter(Tab::Any) { show::<Tab, '+'> }
    resources { Gate }
    shutdown {}
    main { pass { reenter if is_open } commit(ApplyStates) }
}

#[test]
fn they_come_after_their_parents_and_go_before_them() {
    on_both!(|game| {
        assert_frames!(game, [""]);
        game.set_state(Mode::Running);
        game.set_state(Menu::Open);
        assert_frames!(game, ["-Title>Running +Title>Running +>Open +>Map"]);
        game.set_state(Mode::Paused);
        assert_frames!(game, [""]);
        game.shutdown();
        assert_eq!(game.resource_mut::<Log>().take(), "-Map> -Open> -Paused>");
    });
}

#[test]
fn one_that_does_not_exist_shows_its_initial_value_and_drops_requests() {
    on_both!(|game| {
        game.set_state(Mode::Running);
        game.set_state(Menu::Open);
        game.update(TICK);
        game.set_state(Mode::GameOver);
        game.set_state(Tab::Items);
        game.update(TICK);
        assert_eq!((game.state::<Menu>(), game.try_state::<Menu>()), (Menu::Closed, None));
        game.set_state(Menu::Open);
        game.update(TICK);
        game.set_state(Mode::Paused);
        game.update(TICK);
        assert_eq!((game.try_state(), game.try_state::<Tab>()), (Some(Menu::Closed), None));
    });
}

#[test]
fn a_parent_that_is_entered_again_starts_them_again() {
    on_both!(|game| {
        game.set_state(Mode::Running);
        game.set_state(Menu::Open);
        game.update(TICK);
        game.resource_mut::<Log>().take();
        *game.resource_mut() = Gate::Open;
        assert_frames!(game, ["-Map> -Open> -Running>Running +Running>Running +>Closed"]);
    });
}

#[test]
fn no_filter_passes_on_one_that_does_not_exist() {
    fn count(mut runs: Local<u32>, log: &mut Log) {
        *runs += 1;
        log.note(*runs);
    }
    twins! {
        states { Menu = Menu::Closed in Mode::Running }
        resources { Gate }
        pre { pass { reenter if is_open } commit(ApplyStates) }
        main { pass(!Menu::Open) { show_mode } pass(Menu::Any) { #[reset(Menu::Any)] count } }
    }
    on_both!(|game| {
        assert_frames!(game, [""]);
        game.set_state(Mode::Running);
        assert_frames!(game, ["Running 1", "Running 2"]);
        *game.resource_mut() = Gate::Open;
        assert_frames!(game, ["Running 1"]);
    });
}

#[test]
fn one_whose_parent_starts_in_the_mask_is_entered_in_start_up() {
    twins! {
        states { Menu = Menu::Open in Mode::Title }
        enter(Menu::Open) { show::<Menu, '+'> }
        main {}
    }
    on_both!(|game| assert_frames!(game, ["+>Open"]));
    assert!(Game::PLAN.to_string().contains("state Menu in Mode::Title"));
}

helios::plugin! {
    plugin Menus;
    needs { Log }
    states { Menu = Menu::Open in Mode::Paused }
    enter(Menu::Any) { show::<Menu, '+'> }
}

#[test]
fn a_plugins_can_hang_on_a_state_that_it_needs() {
    twins! { states { Mode } use Menus; main {} }
    on_both!(|game| {
        assert_frames!(game, [""]);
        game.set_state(Mode::Paused);
        assert_frames!(game, ["+>Open"]);
    });
}
