use helios::prelude::*;

gameloop! {
    #[save]
    struct Game;
    resources { u32 }
}

fn main() {
    let mut game = helios::replay::Recorder::new(Game::new(), std::io::sink()).unwrap();
    game.run_frame(Duration::ZERO, ()).unwrap();
    *game.resource_mut::<u32>() = 9;
}
