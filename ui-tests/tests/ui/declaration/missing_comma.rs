use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { animate collide } }
}

fn main() {}
