use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    main {
        pass { collide }
        commit
        pass { score }
        pass { collide }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
