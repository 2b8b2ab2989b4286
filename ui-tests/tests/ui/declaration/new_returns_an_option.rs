use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    fn new() -> Option<Self>;
    main { pass { animate } }
}

fn main() {}
