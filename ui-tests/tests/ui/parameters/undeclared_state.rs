use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { pause } } // `pause` sets Mode
}

fn main() {}
