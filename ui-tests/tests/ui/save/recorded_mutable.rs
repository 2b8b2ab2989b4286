use helios::prelude::*;

gameloop! {
    #[save]
    struct Game;
    fn update(#[record] screen: &mut String);
}

fn main() {}
