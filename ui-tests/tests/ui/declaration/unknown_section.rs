use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resource { Score }
    main { pass { animate } }
}

fn main() {
    let mut game = GameLoop::new();
    game.update(Duration::ZERO);
    let _: usize = game.resource::<Score>().0;
}
