use helios::prelude::*;
use helios::Local;
use helios_ui_tests::*;

fn spawn(_: Local<Spawner>) {}

gameloop! {
    #[derive(Clone)]
    struct Game;
    main { pass { spawn } }
}

fn main() {}
