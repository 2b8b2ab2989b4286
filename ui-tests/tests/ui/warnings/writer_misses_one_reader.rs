#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

fn explode(_: EventWriter<Hit>) {}
fn log(_: EventReader<Hit>) {}

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    main {
        pass { collide }
        commit
        pass { score, explode }
        commit
        pass { log }
    }
}

fn main() {}
