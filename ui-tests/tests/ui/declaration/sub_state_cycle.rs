use helios::prelude::*;

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Mode { Title, Running }
#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Menu { Closed, Open }

gameloop! {
    states { Mode = Mode::Title in Menu::Open, Menu = Menu::Closed in Mode::Running }
}

fn main() {}
