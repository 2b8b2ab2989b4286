use helios::prelude::*;
use helios_ui_tests::*;

#[derive(Clone, Copy, Default)]
enum Screen {
    #[default]
    Title,
}

gameloop! {
    main { pass(Screen::Title) { animate } }
}

fn main() {}
