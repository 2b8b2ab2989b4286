use helios::hecs::{Query, World};
use helios::prelude::*;
use helios_ui_tests::*;

fn bounce(_: Query<&mut Hit>, _: Query<(&Hit, &Damage)>) {}

gameloop! {
    use helios::hecs::Hecs;
    parts(World) { Hit, Damage }
    main { pass { bounce } }
}

fn main() {}
