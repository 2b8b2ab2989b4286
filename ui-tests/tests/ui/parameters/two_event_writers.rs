use helios::prelude::*;
use helios_ui_tests::*;

fn twice(_: EventWriter<Hit>, _: EventWriter<Hit>) {}

gameloop! {
    events { extern frame Hit[8] }
    main { pass { twice } }
}

fn main() {}
