use helios::prelude::*;
use helios_ui_tests::plugins::*;

struct Contact;

gameloop! {
    #[unplaced(step, draw, reset)]
    use Physics<8>(0.0);
    resources { Gravity = Gravity }
    events { amend Contact[64] }
}

fn main() {}
