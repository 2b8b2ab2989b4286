use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { phase Hit[8] }
    commands { Damage[8] }
    main {
        pass { attack }
    }
    post {
        pass { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
