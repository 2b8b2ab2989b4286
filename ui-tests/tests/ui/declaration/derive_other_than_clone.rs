use helios::prelude::*;

gameloop! {
    #[derive(Clone, Debug)]
    struct Game;
    main {}
}

fn main() {
    let _ = Game::new().clone();
}
