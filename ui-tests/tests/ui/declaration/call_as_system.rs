use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { animate() } }
}

fn main() {}
