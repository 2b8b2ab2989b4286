use helios::prelude::*;

fn rewind(_: &mut Time) {}

gameloop! {
    main { pass { rewind } }
}

fn main() {}
