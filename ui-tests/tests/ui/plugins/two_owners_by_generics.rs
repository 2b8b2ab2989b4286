use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    #[unplaced(step, draw, reset)]
    use Physics<8>(0.0);
    #[unplaced(step, draw, reset)]
    use Physics<16>(0.0) as More;
    resources { Gravity = Gravity }
}

fn main() {}
