use helios::prelude::*;

gameloop! {
    #[derive(Clone)]
    main {}
}

fn main() {}
