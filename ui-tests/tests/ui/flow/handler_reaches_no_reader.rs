use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { phase Hit[8] }
    commands { Damage[8] }
    pre {
        pass { collide }
        pass { attack }
    }
    main {
        pass { score }
    }
    post {
        pass { animate }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
