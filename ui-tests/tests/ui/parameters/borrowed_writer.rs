use helios::prelude::*;
use helios_ui_tests::*;

fn shoot(_: &mut EventWriter<Hit>) {}

gameloop! {
    resources { Score, Spawner }
    events { extern frame Hit[8] }
    main { pass { shoot } }
}

fn main() {}
