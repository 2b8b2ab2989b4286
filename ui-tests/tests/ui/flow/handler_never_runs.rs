use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { frame Hit[8] }
    commands { Damage[8] }
    main {
        pass { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
