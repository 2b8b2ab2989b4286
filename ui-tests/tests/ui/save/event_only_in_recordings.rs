use helios::prelude::*;

gameloop! {
    #[save]
    struct Game;
    events { #[save(only_in_recordings)] extern frame char[8] }
}

fn main() {}
