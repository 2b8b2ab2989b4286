use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Tally;
    resources { Score }
    stage step { pass { twice } }
}

fn twice(_: &mut Score, _: &Score) {}

gameloop! {
    use Tally;
    main { Tally::step }
}

fn main() {}
