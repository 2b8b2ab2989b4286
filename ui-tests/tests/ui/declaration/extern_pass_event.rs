use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { extern pass Hit[8] }
    main { pass { collide } }
}

fn main() {}
