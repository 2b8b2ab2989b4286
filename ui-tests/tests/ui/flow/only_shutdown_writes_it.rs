use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { stream Hit[8] }
    shutdown { collide }
    main { pass { score } }
}

fn main() {}
