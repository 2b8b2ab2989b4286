use helios::hecs::{Query, World};
use helios::prelude::*;
use helios_ui_tests::*;

fn fly(_: Query<Hit>) {}

gameloop! {
    use helios::hecs::Hecs;
    parts(World) { Hit }
    main { pass { fly } }
}

fn main() {}
