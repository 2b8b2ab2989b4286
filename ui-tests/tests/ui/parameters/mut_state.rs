use helios::prelude::*;
use helios_ui_tests::*;

fn cheat(_: &mut Mode) {}

gameloop! {
    states { Mode }
    main { pass { cheat } }
}

fn main() {}
