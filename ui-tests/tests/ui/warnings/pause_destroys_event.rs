#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { frame Hit[8] }
    main(Mode::Running) fixed(hz = 60) {
        pass { collide }
        pass { score }
    }
}

fn main() {}
