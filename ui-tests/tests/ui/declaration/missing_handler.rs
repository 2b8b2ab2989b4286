use helios::prelude::*;

struct Jump;

gameloop! {
    commands { Jump[8] }
    main {}
}

fn main() {}
