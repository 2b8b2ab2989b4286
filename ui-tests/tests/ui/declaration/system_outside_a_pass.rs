use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { animate }
}

fn main() {}
