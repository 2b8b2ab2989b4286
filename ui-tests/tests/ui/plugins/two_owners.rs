use helios::prelude::*;
use helios_ui_tests::plugins::*;
use helios_ui_tests::*;

gameloop! {
    #[unplaced(step)]
    use Scoring;
    resources { Score }
    events { pass Hit[8] }
}

fn main() {}
