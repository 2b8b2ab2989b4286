use helios::prelude::*;
use helios_ui_tests::*;

fn stop(_: &Hit, _: NextState<Mode>) {}

gameloop! {
    states { Mode }
    events { immediate Hit[8] => [stop] }
    main { pass { collide } }
}

fn main() {}
