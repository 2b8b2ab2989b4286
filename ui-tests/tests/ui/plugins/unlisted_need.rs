use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Tally;
    stage step { pass { |_: &mut Score| {} } }
}

gameloop! {
    use Tally;
    resources { Score }
    main { Tally::step }
}

fn main() {}
