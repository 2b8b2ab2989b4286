use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { extern stream Hit[8] }
    shutdown { score }
    main {}
}

fn main() {}
