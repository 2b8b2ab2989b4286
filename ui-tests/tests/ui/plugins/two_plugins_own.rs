use helios::prelude::*;
use helios_ui_tests::plugins::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Tally;
    resources { Score }
}

gameloop! {
    #[unplaced(step)]
    use Scoring;
    use Tally;
    events { pass Hit[8] }
}

fn main() {}
