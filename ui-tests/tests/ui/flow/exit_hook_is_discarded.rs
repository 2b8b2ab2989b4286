use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { frame Hit[8] in Mode::Running }
    exit(Mode::Running) { collide }
    main { pass { score } }
}

fn main() {}
