use helios::prelude::*;

struct Canvas<'a>(&'a mut [u32]);

gameloop! {
    resources { Canvas<'_> = Canvas(&mut []) }
}

fn main() {}
