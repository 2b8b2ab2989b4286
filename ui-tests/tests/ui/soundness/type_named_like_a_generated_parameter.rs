use helios::prelude::*;

#[derive(Default)]
struct __Lent(u8);

gameloop! {
    resources { __Lent }
    main {}
}

fn main() {}
