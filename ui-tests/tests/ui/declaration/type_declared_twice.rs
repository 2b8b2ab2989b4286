use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8], frame Hit[8] }
    main { pass { collide } }
}

fn main() {
    let mut game = GameLoop::new();
    game.update(Duration::ZERO);
    let _: usize = game.resource::<Score>().0;
}
