use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    startup { collide }
    main fixed(hz = 1) {
        commit
        pass { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
