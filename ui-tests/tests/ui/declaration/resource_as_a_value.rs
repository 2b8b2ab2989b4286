use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score(3) }
}

fn main() {
    GameLoop::new().resource::<Score>();
}
