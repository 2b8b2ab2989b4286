use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { animate afer collide, collide } }
}

fn main() {}
