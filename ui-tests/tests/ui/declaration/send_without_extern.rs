use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { #[allow(lost_events)] frame Hit[8] }
    main { pass { collide } }
}

fn main() {
    let _ = GameLoop::new().send(Hit);
}
