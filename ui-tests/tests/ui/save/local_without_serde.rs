use helios::prelude::*;

#[derive(Default)]
struct Cache;

fn draw(_: helios::Local<Cache>) {}

gameloop! {
    #[save]
    struct Game;
    main { pass { draw } }
}

fn main() {}
