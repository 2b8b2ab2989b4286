use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { frame Hit[8, grows] }
    main { pass { collide } }
}

fn main() {}
