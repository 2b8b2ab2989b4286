use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    #[unplaced(draw, reset)]
    use Physics<8>(0.0);
    resources { Gravity = Gravity }
    main { Physics::step }
}

fn main() {}
