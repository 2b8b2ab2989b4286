use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { Score }
    events { pass Hit[8] }
    main {
        pass { collide }
        commit
        pass { #[hold(Hit)] score }
    }
}

fn main() {}
