use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    main {
        pass { score }
        commit
        pass { collide }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
