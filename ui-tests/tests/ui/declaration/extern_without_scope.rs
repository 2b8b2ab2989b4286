use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { extern Hit[8] }
    main { pass { collide } }
}

fn main() {}
