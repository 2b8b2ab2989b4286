use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    main {
        pass { collide }
        commit(FlushCommands)
        pass { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
