use helios::prelude::*;
use helios_ui_tests::plugins::*;

helios::plugin! {
    plugin Bonus;
    needs { plugin Scoring }
}

gameloop! {
    use Bonus;
}

fn main() {}
