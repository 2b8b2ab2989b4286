use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { Score } }
}

fn main() {}
