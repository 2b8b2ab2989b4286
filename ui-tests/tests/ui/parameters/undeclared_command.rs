use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { attack } } // `attack` pushes Damage
}

fn main() {}
