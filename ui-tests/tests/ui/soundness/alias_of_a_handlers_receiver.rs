use helios::prelude::*;
use helios_ui_tests::*;

fn hurt(_: &mut Score, _: Damage, _: &Score) {}

gameloop! {
    resources { Score }
    commands { extern Damage[8] => hurt }
    main {}
}

fn main() {}
