use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { animate } }
    pre { pass { animate } }
}

fn main() {}
