#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { frame Hit[8] }
    main { pass { collide } }
}

fn main() {}
