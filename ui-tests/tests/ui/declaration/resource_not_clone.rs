use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    #[derive(Clone)]
    struct Game;
    resources { Score, Spawner }
    main {}
}

fn main() {}
