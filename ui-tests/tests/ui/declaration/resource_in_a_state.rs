use helios::prelude::*;

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Mode { Title, Running }
#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Menu { Closed, Open }

gameloop! {
    states { Mode = Mode::Title }
    resources { u32 = 0 in Mode::Running }
}

fn main() {}
