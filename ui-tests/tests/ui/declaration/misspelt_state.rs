use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass(Mdoe::Paused) { animate } }
}

fn main() {}
