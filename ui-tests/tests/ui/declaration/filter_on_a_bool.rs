use helios::prelude::*;
use helios_ui_tests::*;

const ANIMATED: bool = true;

gameloop! {
    main { pass(ANIMATED) { animate } }
}

fn main() {}
