use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    #[unplaced(step, draw)]
    use Physics<8>(0.0);
    resources { Gravity = Gravity }
    main { Physics::reset }
}

fn main() {}
