use helios::prelude::*;
use helios_ui_tests::*;

fn double(_: &mut Score, _: &Score) {}

gameloop! {
    resources { Score }
    main { pass { double } }
}

fn main() {}
