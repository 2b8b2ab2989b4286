use helios::prelude::*;

use helios_ui_tests::plugins::*;

gameloop! {
    #[save]
    struct Game;
    use Blinking;
    main { Blinking::step }
}

fn main() {}
