use helios::prelude::*;

gameloop! {
    #[save]
    struct Game;
    main { #[save(name = "first")] pass {} }
}

fn main() {}
