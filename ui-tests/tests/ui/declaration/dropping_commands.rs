use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    commands { Damage[8, drop] }
    main { pass { attack } }
}

fn main() {}
