use helios::prelude::*;
use helios::conditions::every;
use helios_ui_tests::*;

fn beat() -> Duration {
    Duration::from_secs(1)
}

gameloop! {
    main { pass { animate if every(beat()) } }
}

fn main() {}
