use helios::prelude::*;
use helios_ui_tests::*;

fn keep(_: &'static mut Score) {}

gameloop! {
    resources { Score }
    main { pass { keep } }
}

fn main() {}
