use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    states { helios_ui_tests::Mode }
    main { pass(Mode::Running) { animate } }
}

fn main() {}
