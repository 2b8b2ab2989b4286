use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { stream Hit[8] }
    main { pass { collide, #[hold] score } }
}

fn main() {}
