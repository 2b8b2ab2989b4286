use helios::prelude::*;
use helios_ui_tests::*;

fn reset(_: &Time, _: &mut Score) {}

gameloop! {
    main { pass { animate, reset } }
}

fn main() {
    GameLoop::new().update(Duration::ZERO);
}
