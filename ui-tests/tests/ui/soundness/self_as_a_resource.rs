use helios::prelude::*;

gameloop! {
    resources { Option<Box<Self>> = None }
    main {}
}

fn main() {}
