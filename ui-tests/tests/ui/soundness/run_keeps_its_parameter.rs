use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    main {}
}

fn main() {
    let mut game = GameLoop::new();
    let _kept: &'static mut Score = game.run(|score| score);
}
