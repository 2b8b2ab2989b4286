use helios::prelude::*;
use helios::Param;

#[derive(Param)]
struct Shared<'w>(&'w std::cell::Cell<u8>);

fn race(_: Shared) {}

gameloop! {
    resources { std::cell::Cell<u8> }
    main { parallel pass { race } }
}

fn main() {}
