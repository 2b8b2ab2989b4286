use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    main {}
}

fn main() {
    let mut game = GameLoop::new();
    game.run(|_: &mut Score| game.update(Duration::ZERO));
}
