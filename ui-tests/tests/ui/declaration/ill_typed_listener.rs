use helios::prelude::*;
use helios_ui_tests::*;

fn play(_: Hit) {}

gameloop! {
    events { immediate Hit[8] => [play] }
    main { pass { collide } }
}

fn main() {}
