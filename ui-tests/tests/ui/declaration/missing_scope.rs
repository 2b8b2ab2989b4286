use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { Hit[8] }
    main { pass { collide } }
}

fn main() {}
