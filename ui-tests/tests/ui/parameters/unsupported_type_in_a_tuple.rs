use helios::prelude::*;
use helios_ui_tests::*;

fn show(_: (&Time, Score)) {}

gameloop! {
    resources { Score }
    main { pass { show } }
}

fn main() {}
