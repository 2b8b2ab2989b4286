#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

fn log(_: EventReader<Hit>) {}

gameloop! {
    resources { Score }
    events { stream Hit[8] }
    main {
        pass { collide, log }
        pass(Mode::Running) { #[hold(Hit)] score }
    }
}

fn main() {}
