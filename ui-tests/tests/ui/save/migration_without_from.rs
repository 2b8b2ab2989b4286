use helios::prelude::*;

gameloop! {
    #[save]
    struct Game;
    resources { #[save(was = [String])] u32 }
}

fn main() {}
