use helios::prelude::*;
use helios_ui_tests::*;

fn greet(_: helios::Transition<Mode>) {}

gameloop! {
    states { Mode }
    main { pass { greet } }
}

fn main() {}
