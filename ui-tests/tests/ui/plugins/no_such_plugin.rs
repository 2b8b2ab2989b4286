use helios::prelude::*;

gameloop! {
    use helios::spawn::Spawnnig<u8, 4>;
}

fn main() {}
