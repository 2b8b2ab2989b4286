use helios::prelude::*;
use helios_ui_tests::*;

fn twice(_: NextState<Mode>, _: NextState<Mode>) {}

gameloop! {
    states { Mode }
    main { pass { twice } }
}

fn main() {}
