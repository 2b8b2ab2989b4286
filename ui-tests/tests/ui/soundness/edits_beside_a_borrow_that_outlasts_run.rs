use helios::hecs::{Edits, World};
use helios::prelude::*;

gameloop! {
    use helios::hecs::Hecs;
}

fn leak<'w>(_: Edits<'w>, world: helios::Parts<'w, World, ()>) -> &'w World {
    world.whole()
}

fn main() {
    GameLoop::new().run(leak);
}
