use helios::prelude::*;
use helios::Local;
use helios_ui_tests::*;

fn remember(_: Local<Hit>) {}

gameloop! {
    main { pass { remember } }
}

fn main() {}
