use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    fn update(delta: Duration);
    main { pass { animate } }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
