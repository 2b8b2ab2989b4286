use helios::prelude::*;
use helios_ui_tests::*;

const fn above(least: usize) -> impl Fn(&Score) -> bool {
    move |score| score.0 > least
}

gameloop! {
    resources { Score }
    main { pass { animate if above(3) } }
}

fn main() {}
