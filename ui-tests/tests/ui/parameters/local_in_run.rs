use helios::prelude::*;
use helios::Local;

gameloop! {}

fn main() {
    GameLoop::new().run(|_: Local<u8>| {});
}
