use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { pass Hit[8] in Mode::Running }
    main { pass { collide } }
}

fn main() {}
