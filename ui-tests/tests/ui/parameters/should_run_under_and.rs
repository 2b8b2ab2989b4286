use helios::prelude::*;
use helios_ui_tests::*;

fn has_jobs() -> ShouldRun {
    ShouldRun::No
}

fn is_awake() -> bool {
    true
}

gameloop! {
    main { pass { animate if is_awake && has_jobs } }
}

fn main() {}
