use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { frame Hit[8] }
    enter(Mode::Paused) { score }
    main { pass { collide } }
}

fn main() {}
