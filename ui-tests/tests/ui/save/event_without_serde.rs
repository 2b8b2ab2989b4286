use helios::prelude::*;

struct Key;

gameloop! {
    #[save]
    struct Game;
    events { extern frame Key[4] }
}

fn main() {}
