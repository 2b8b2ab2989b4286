use helios::prelude::*;
use helios_ui_tests::plugins::*;
use helios_ui_tests::*;

gameloop! {
    use Weapons;
    use Scoring;
    events { pass Hit[8] }
    main {
        Weapons::step
        Scoring::step
    }
}

fn main() {}
