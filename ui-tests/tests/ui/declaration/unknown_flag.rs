use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { animate } commit(Structual) }
}

fn main() {}
