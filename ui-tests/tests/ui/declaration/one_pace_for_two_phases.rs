use helios::prelude::*;
use helios_ui_tests::*;

struct Sim;

gameloop! {
    main fixed(hz = 60, pace = Sim) { pass { animate } }
    post fixed(hz = 30, pace = Sim) { pass { animate } }
}

fn main() {}
