use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    use Weapons;
    main { Weapons::step }
}

fn main() {}
