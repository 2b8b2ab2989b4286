use helios::prelude::*;
use helios_ui_tests::*;

fn peek(score: &Score) -> &Score {
    score
}

gameloop! {
    resources { Score }
    main {}
}

fn main() {
    let mut game = GameLoop::new();
    let score = game.run(peek);
    game.update(Duration::ZERO);
    assert_eq!(score.0, 0);
}
