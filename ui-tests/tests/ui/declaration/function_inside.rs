use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    fn reset(score: &mut Score) { score.0 = 0 }
    main { pass { reset } }
}

fn main() {}
