use helios::prelude::*;

gameloop! {
    use helios::spawn::Spawning<4, u8>;
}

fn main() {}
