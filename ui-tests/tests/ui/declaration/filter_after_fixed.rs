use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    pre { pass { animate } }
    main fixed(hz = 20) (Mode::Running) {}
}

fn main() {}
