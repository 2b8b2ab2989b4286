use helios::prelude::*;
use helios_ui_tests::*;

fn echo(_: &Hit, _: EventWriter<Hit>) {}

gameloop! {
    events { immediate Hit[8] => [echo] }
    main { pass { collide } }
}

fn main() {}
