use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main fixed(step = 10) { pass { animate } }
}

fn main() {}
