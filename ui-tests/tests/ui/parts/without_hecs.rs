use helios::hecs::{Query, World};
use helios::prelude::*;
use helios_ui_tests::*;

fn fly(_: Query<&mut Hit>) {}

gameloop! {
    parts(World) { Hit, Damage }
    main { pass { fly } }
}

fn main() {}
