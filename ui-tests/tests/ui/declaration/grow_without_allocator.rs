use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    #[no_alloc]
    struct Game;
    events { extern frame Hit[8, grow] }
    main {}
}

fn main() {}
