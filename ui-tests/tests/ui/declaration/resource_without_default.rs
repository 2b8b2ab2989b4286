use helios::prelude::*;

struct Level;

gameloop! {
    resources { Level }
    main {}
}

fn main() {}
