#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

fn flash(_: &Hit) {}
fn rumble(_: &Hit) {}

gameloop! {
    events { immediate Hit[8] => [flash, rumble] }
    main { pass { animate } }
}

fn main() {}
