use helios::prelude::*;

gameloop! {
    struct Game;
}

fn main() {
    let _ = helios::replay::Recorder::new(Game::new(), std::io::sink());
}
