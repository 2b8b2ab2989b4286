use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { collide after score, animate after collide, score after animate, pause } }
}

fn main() {}
