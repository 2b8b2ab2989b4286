use helios::prelude::*;
use helios_ui_tests::*;

type Points = Score;

fn double(_: &mut Score, _: &mut Points) {}

gameloop! {
    resources { Score }
    main { pass { double } }
}

fn main() {}
