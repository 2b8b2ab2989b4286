use helios::prelude::*;

#[derive(Clone, Copy)]
enum Screen {
    Title,
    Credits,
}

const IDLE: StateMask<Screen> = mask!(Screen::Title | !Screen::Credits);

fn main() {}
