use helios::prelude::*;

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Mode { Title, Running }
#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Menu { Closed, Open }

gameloop! {
    #[save]
    struct Game;
    states { #[save(was = [Menu])] Mode = Mode::Title }
}

fn main() {}
