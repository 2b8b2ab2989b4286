use helios::prelude::*;
use helios_ui_tests::*;

const ROOM: usize = 8;

gameloop! {
    resources { Score }
    events { extern frame Hit[ROOM - 8] }
    main {}
}

fn main() {
    let mut game = GameLoop::new();
    game.update(Duration::ZERO);
    let _: usize = game.resource::<Score>().0;
}
