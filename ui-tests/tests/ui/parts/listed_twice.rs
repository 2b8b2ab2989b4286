use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score, Spawner }
    parts(Score) { Hit }
    parts(Spawner) { Hit }
}

fn main() {}
