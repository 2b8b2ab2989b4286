use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    states { Mode::Paused }
    main { pass { animate } }
}

fn main() {}
