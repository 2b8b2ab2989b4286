use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { frame Hit[8] }
    main {}
}

impl helios::__private::ExternEvent<GameLoop> for Hit {}

fn main() {}
