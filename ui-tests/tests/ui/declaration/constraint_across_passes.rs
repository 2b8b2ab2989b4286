use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main {
        pass { animate after collide }
        pass { collide }
    }
}

fn main() {}
