use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    #[derive(Clone)]
    struct Game;
    use helios::hecs::Hecs;
    parts(helios::hecs::World) { Score, Hit }
}

fn main() {}
