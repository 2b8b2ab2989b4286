use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score, Spawner }
    parts { Hit }
    parts(Score, Spawner) { Hit }
    parts(Score) { &mut Hit }
    parts(Score) { Hit = Hit }
}

fn main() {}
