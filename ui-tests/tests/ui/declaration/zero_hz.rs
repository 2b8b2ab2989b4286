use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main fixed(hz = 0) { pass { animate } }
}

fn main() {}
