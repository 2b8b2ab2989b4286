use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { pass Hit }
    main { pass { collide } }
}

fn main() {}
