use helios::prelude::*;

gameloop! {
    main { pass { |byte: &mut u8| *byte = *std::ptr::null() } }
    resources { u8 }
}

fn main() {}
