//! The menu and the pause, and the keys that lead between them.

use helios::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, State)]
pub enum Screen {
    Title,
    Playing,
}

#[derive(Clone, Copy, Debug, PartialEq, State)]
pub enum Menu {
    Main,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, State)]
pub enum Pause {
    Off,
    On,
}

/// A key press, which the host sends.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Key {
    Enter,
    Escape,
}

fn use_menu(
    keys: EventReader<Key>,
    menu: &Menu,
    mut next_menu: NextState<Menu>,
    mut screen: NextState<Screen>,
) {
    for key in keys {
        match (menu, key) {
            (Menu::Main, Key::Enter) => screen.set(Screen::Playing),
            (Menu::Main, Key::Escape) => next_menu.set(Menu::Help),
            (Menu::Help, _) => next_menu.set(Menu::Main),
        }
    }
}

fn use_pause(
    keys: EventReader<Key>,
    pause: &Pause,
    mut next_pause: NextState<Pause>,
    mut screen: NextState<Screen>,
) {
    for key in keys {
        match (pause, key) {
            (Pause::Off, Key::Escape) => next_pause.set(Pause::On),
            (Pause::On, Key::Escape) => next_pause.set(Pause::Off),
            (Pause::On, Key::Enter) => screen.set(Screen::Title),
            (Pause::Off, Key::Enter) => {}
        }
    }
}

helios::plugin! {
    pub plugin Screens;
    // A sub-state starts afresh whenever its parent is entered, so no game begins paused.
    states {
        Screen = Screen::Title,
        Menu = Menu::Main in Screen::Title,
        Pause = Pause::Off in Screen::Playing,
    }
    events { extern frame Key }
    stage keys {
        pass(Screen::Title) { use_menu }
        pass(Screen::Playing) { use_pause }
    }
}
