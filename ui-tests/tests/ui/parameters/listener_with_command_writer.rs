use helios::prelude::*;
use helios_ui_tests::*;

fn retaliate(_: &Hit, _: CommandWriter<Damage>) {}

gameloop! {
    events { immediate Hit[8] => [retaliate] }
    commands { Damage[8] }
    main { pass { collide } }
}

fn main() {}
