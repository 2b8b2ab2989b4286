use helios::Parts;
use helios::prelude::*;
use helios_ui_tests::*;

fn alias(_: Parts<Score, ()>, _: &mut Score) {}

gameloop! {
    resources { Score }
    main { pass { alias } }
}

fn main() {}
