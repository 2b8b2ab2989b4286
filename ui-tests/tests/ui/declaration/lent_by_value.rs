use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    fn update(score: Score);
    main {}
}

fn main() {}
