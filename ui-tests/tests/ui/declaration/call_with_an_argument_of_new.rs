use helios::prelude::*;
use helios::conditions::every;
use helios_ui_tests::*;

gameloop! {
    fn new(beat: Duration);
    main { pass { animate if every(beat) } }
}

fn main() {}
