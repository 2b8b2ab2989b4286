use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { phase Hit[8] }
    pre {
        pass { collide }
    }
    main {
        pass { animate }
    }
    post {
        pass { score }
    }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
