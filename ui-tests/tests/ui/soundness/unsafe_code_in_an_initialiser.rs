use helios::prelude::*;

gameloop! {
    resources { u8 = *std::ptr::null() }
    main {}
}

fn main() {}
