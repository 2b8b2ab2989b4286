use helios::prelude::*;

#[derive(Default)]
struct Speaker;

gameloop! {
    #[save]
    struct Game;
    resources { u32, Speaker }
}

fn main() {}
