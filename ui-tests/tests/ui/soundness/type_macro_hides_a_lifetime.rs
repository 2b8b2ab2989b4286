use helios::prelude::*;

macro_rules! words {
    () => { Vec<&str> };
}

gameloop! {
    fn update(words: &mut words!());
    main {}
}

fn main() {}
