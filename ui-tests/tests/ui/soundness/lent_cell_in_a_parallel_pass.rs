use helios::prelude::*;

fn count(_: &std::cell::Cell<u32>) {}

gameloop! {
    fn update(counter: &std::cell::Cell<u32>);
    main { parallel pass { count } }
}

fn main() {}
