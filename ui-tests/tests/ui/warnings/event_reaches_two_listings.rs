#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    main {
        pass { collide, pause }
        commit
        pass(Mode::Running) { score }
        commit(ApplyStates)
        pass(Mode::Paused) { score }
    }
}

fn main() {}
