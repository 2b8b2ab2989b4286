use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    commands { Damage[8] }
    main {
        pass { attack }
        commit(Structural)
        pass { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
