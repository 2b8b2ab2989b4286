use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    #[no_alloc]
    struct Game;
    events { pass Hit }
    main { pass { collide } }
}

fn main() {}
