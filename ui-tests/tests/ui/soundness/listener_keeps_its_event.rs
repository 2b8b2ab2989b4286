use helios::prelude::*;
use helios_ui_tests::*;

fn keep(hit: &'static Hit, kept: &mut Vec<&'static Hit>) {
    kept.push(hit);
}

gameloop! {
    resources { Vec<&'static Hit> }
    events { immediate Hit[8] => [keep] }
    main { pass { collide } }
}

fn main() {}
