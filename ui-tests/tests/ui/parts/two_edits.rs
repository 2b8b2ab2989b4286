use helios::hecs::Edits;
use helios::prelude::*;

fn split(_: Edits, _: Edits) {}

gameloop! {
    use helios::hecs::Hecs;
    main { pass { split } }
}

fn main() {}
