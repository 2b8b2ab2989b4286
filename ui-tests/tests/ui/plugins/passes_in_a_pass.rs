use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    use Blinking;
    main { pass { Blinking::step } }
}

fn main() {}
