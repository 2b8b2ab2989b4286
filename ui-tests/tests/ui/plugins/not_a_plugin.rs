use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    use Score;
    main { pass { animate } }
}

fn main() {}
