use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    enter(Mode::Running) { collide }
    pre {
        pass { animate }
    }
    main {
        pass { collide }
        commit
        pass { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
