use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { pass Hit[8, hold] }
    main { pass { collide } }
}

fn main() {}
