use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    commands { Damage[usize::MAX / 4] => |_: Damage| () }
    main { pass { attack } }
}

fn main() {}
