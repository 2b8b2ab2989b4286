use helios::prelude::*;

gameloop! {
    #[save]
    struct Game;
    fn update(#[record] stick: &i8);
}

fn main() {
    let mut replay = helios::replay::Replay::new(Game::new(), std::io::empty()).unwrap();
    let _ = replay.run_frame((&1_i8,));
}
