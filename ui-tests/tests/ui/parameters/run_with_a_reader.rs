use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { extern frame Hit[8] }
    main {}
}

fn main() {
    GameLoop::new().run(score);
}
