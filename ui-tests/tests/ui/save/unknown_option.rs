use helios::prelude::*;

gameloop! {
    #[save]
    struct Game;
    resources { #[save(skipped)] u32 }
}

fn main() {}
