use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { extern frame Hit[8] }
    main { pass { animate after colide, collide } }
}

fn main() {}
