use helios::prelude::*;

struct Input;

gameloop! {
    #[save]
    struct Game;
    fn update(#[record] input: &Input);
}

fn main() {}
