use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    use Blinking;
    use Blinking as Again;
    main { Blinking::step Again::step }
}

fn main() {}
