use helios::hecs::{Query, World};
use helios::prelude::*;
use helios_ui_tests::*;

fn inspect(_: Query<&Hit>, _: &World) {}

gameloop! {
    use helios::hecs::Hecs;
    parts(World) { Hit }
    main { pass { inspect } }
}

fn main() {}
