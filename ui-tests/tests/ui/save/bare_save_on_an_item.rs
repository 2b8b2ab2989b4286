use helios::prelude::*;

gameloop! {
    #[save]
    struct Game;
    resources { #[save] u32 }
}

fn main() {}
