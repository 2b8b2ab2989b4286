use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass if animate { animate } }
}

fn main() {}
