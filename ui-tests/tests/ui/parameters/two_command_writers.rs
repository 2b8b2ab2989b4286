use helios::prelude::*;
use helios_ui_tests::*;

fn twice(_: CommandWriter<Damage>, _: CommandWriter<Damage>) {}

gameloop! {
    events { extern frame Hit[8] }
    commands { Damage[8] }
    main { pass { twice } }
}

fn main() {}
