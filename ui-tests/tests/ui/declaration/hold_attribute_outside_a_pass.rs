use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { extern stream Hit[8] }
    startup { #[hold(Hit)] animate }
    main {}
}

fn main() {}
