use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    managers { Spawner }
    main {
        commit
        pass { collide }
        commit
        pass { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
