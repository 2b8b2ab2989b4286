use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { frame Hit[8] }
    pre {
        pass(Mode::Running) { collide, pause }
    }
    main(Mode::Paused) fixed(hz = 1) {
        pass { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
