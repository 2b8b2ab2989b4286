use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { #[hold(Hit)] animate } }
}

fn main() {}
