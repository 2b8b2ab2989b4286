#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { phase Hit[8] }
    managers { Spawner }
    pre {
        pass { animate }
    }
    main {
        pass { score }
    }
}

fn main() {}
