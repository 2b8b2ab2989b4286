use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Tally;
    stage step { |_: &mut Score| {} }
}

gameloop! {
    use Tally;
    resources { Score }
    main { pass { Tally::step } }
}

fn main() {}
