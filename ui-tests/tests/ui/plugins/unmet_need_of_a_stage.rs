use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    #[unplaced(step, reset)]
    use Physics<8>(0.0);
    resources { Gravity = Gravity }
    main { Physics::draw }
}

fn main() {}
