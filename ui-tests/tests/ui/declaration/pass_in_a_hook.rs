use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    enter(Mode::Running) { pass { animate } }
    main { pass { animate } }
}

fn main() {}
