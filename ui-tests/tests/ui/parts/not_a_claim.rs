use helios::Parts;
use helios::prelude::*;
use helios_ui_tests::*;

fn count(_: Parts<Score, Hit>) {}

gameloop! {
    resources { Score }
    parts(Score) { Hit }
    main { pass { count } }
}

fn main() {}
