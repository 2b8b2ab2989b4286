use helios::prelude::*;
use helios_ui_tests::*;

fn is_ready() -> bool {
    true
}

gameloop! {
    main { pass(is_ready) { animate } }
}

fn main() {}
