#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    pre { pass(Mode::Running, Mode::Paused) { animate } }
    main(Mode::Running) {
        pass(Mode::Paused) { animate }
        pass(!Mode::Paused) { animate }
        pass(!Mode::Any) { animate }
    }
}

fn main() {}
