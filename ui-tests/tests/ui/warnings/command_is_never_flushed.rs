#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { extern frame Hit[8] }
    commands { extern Damage[8] }
    main(Mode::Running) fixed(hz = 60) { pass { animate } }
}

fn main() {}
