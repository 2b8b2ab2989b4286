use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    #[derive(Clone)]
    struct Game;
    use Blinking;
    main { Blinking::step }
}

fn main() {}
