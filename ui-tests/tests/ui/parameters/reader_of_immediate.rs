use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { immediate Hit[8] }
    main { pass { collide, score } }
}

fn main() {}
