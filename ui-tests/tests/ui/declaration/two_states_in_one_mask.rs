use helios::prelude::*;
use helios_ui_tests::*;

#[derive(Clone, Copy, Default, State)]
enum Screen {
    #[default]
    Title,
}

gameloop! {
    main { pass(Screen::Title | Mode::Paused) { animate } }
}

fn main() {}
