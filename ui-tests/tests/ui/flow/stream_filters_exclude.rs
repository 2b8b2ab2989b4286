use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { stream Hit[8] }
    main {
        pass(Mode::Running) { collide }
        pass(Mode::Paused) { score }
    }
}

fn main() {}
