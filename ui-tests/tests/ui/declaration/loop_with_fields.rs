use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    struct Game { score: Score }
    main { pass { animate } }
}

fn main() {}
