use helios::Parts;
use helios::prelude::*;
use helios_ui_tests::*;

fn count(_: Parts<Spawner, &Hit>) {}

gameloop! {
    resources { Score, Spawner }
    parts(Score) { Hit }
    main { pass { count } }
}

fn main() {}
