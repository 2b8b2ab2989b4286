use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    struct Game
    fn new(seed: u64)
    fn update(score: &Score);
    main { pass { animate } }
}

fn main() {
    Game::new(1).update(Duration::ZERO, &Score(0));
}
