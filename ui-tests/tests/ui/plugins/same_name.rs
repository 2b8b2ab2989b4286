use helios::prelude::*;

gameloop! {
    use helios::spawn::Spawning<u8, 4>;
    use helios::spawn::Spawning<u16, 4>;
}

fn main() {}
