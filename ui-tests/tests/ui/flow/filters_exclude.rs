use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    main {
        pass(Mode::Running) { collide, pause }
        commit
        pass(Mode::Paused) { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
