use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    main { Blinking::step }
}

fn main() {}
