use helios::prelude::*;
use helios_ui_tests::*;

#[derive(Clone, Copy, State)]
enum Screen {
    Title,
    Level(u8),
}

gameloop! {
    states { Screen = Screen::Title }
    enter(Screen::Title) { animate }
    main { pass(!Screen::Title) { |_: NextState<Screen>| {} } }
}

fn main() {}
