use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    #[unplaced(step, draw, reset)]
    use Physics(0.0);
    resources { Gravity = Gravity }
}

fn main() {}
