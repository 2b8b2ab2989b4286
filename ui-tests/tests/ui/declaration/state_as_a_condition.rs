use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass if Mode::Paused { animate } }
}

fn main() {}
