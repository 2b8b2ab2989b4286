use helios::prelude::*;

gameloop! {
    main { pass { every(3) } }
}

fn main() {}
