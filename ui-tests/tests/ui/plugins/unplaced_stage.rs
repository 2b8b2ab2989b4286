use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    use Physics<8>(0.0);
    resources { Gravity = Gravity }
    main fixed(hz = 60) { Physics::step }
}

fn main() {}
