use helios::prelude::*;

gameloop! {
    #[save]
    struct Game;
    resources { #[save(was = u8)] u32 }
}

fn main() {}
