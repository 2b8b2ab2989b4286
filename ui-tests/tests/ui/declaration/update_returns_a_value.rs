use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    fn update() -> bool;
    main { pass { animate } }
}

fn main() {}
