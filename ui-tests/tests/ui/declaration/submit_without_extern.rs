use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { extern frame Hit[8] }
    commands { Damage[8] }
    main { pass { attack } }
}

fn main() {
    let _ = GameLoop::new().submit(Damage);
}
