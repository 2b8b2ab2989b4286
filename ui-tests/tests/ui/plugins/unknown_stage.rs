use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    use Blinking;
    main { Blinking::stpe }
}

fn main() {}
