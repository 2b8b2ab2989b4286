use helios::prelude::*;
use helios_ui_tests::*;

#[derive(Clone, Copy, Default)]
enum Screen {
    #[default]
    Title,
    Credits,
}

gameloop! {
    enter(Screen::Title | Screen::Credits) { animate }
    main {
        pass(Screen::Any) { animate }
        pass(!Screen::Title) { animate }
    }
}

fn main() {}
