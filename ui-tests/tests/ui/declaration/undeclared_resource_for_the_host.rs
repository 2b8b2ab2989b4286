use helios::prelude::*;
use helios_ui_tests::*;

// Score is not declared.

gameloop! {
    main {}
}

fn main() {
    let _ = GameLoop::new().resource::<Score>();
}
